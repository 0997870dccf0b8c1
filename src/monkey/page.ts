// The run's page: each find with its screen and trace, and then the different screens that were reached.
import { basename } from "node:path";
import { counted, escapeControls, type Grid } from "../model/index.js";
import type { RunEntry } from "../render/run-data.js";
import { renderRunPage } from "../render/run-page.js";
import { timeOf } from "../spec/reporters/text.js";
import type { Confirmed } from "./confirm.js";
import type { Exploration } from "./explore.js";
import { describeFind, describeRate } from "./report.js";

const sheetOf = (grid: Grid) => ({
  ...{ columns: grid.columns, colors: grid.colors, facts: {} },
  lines: grid.texts.map((_, row) => grid.line(row)),
});

export function pageOf(
  finds: Confirmed[],
  screens: Exploration["screens"],
  duration: number,
): string {
  const entries: RunEntry[] = [
    ...finds.map(
      ({ find, entry }): RunEntry => ({
        ...{
          title: escapeControls(describeFind(find)),
          status: "failed",
          detail: describeRate(find),
        },
        ...entry,
        trace: find.trace && encodeURIComponent(basename(find.trace)),
      }),
    ),
    ...screens.map(
      ({ grid, steps }, index): RunEntry => ({
        ...{
          title: `Screen ${index + 1}`,
          status: "reached",
          detail: `after ${counted(steps, "step")}`,
        },
        screen: { sheet: sheetOf(grid), marks: [] },
      }),
    ),
  ];
  const shard = { index: 1, count: 1 };
  return renderRunPage({ shard, ended: Date.now(), took: timeOf(duration), entries }).page;
}
