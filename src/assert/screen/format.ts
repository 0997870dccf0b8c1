// The text that toMatchScreen stores. Users commit it, so any change here fails their specs.
import {
  describeCursor,
  describeStyles,
  escapeControls,
  frameRows,
  type Grid,
} from "../../model/index.js";
import { applyMasks, type PlacedMask } from "./mask.js";

function defaultColors({ colors }: Grid): string[] {
  const changed = (["foreground", "background"] as const).flatMap((name) =>
    colors?.[name] ? `${name} ${escapeControls(colors[name])}` : [],
  );
  return changed.length > 0 ? [`default colors: ${changed.join(", ")}`] : [];
}

export function formatScreen(grid: Grid, masks: readonly PlacedMask[], styles: boolean): string {
  const { masked, hidesCursor } = applyMasks(grid, masks);
  return [
    `Screen ${grid.columns}x${grid.rows}`,
    ...frameRows(masked),
    hidesCursor ? `cursor at row ${grid.cursor.row}, in a mask` : describeCursor(grid),
    ...(styles ? defaultColors(grid) : []),
    ...(styles ? describeStyles(masked) : []),
  ].join("\n");
}
