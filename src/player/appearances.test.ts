import fc from "fast-check";
import { expect, test } from "vitest";
import { gridOf, sameGrid } from "../model/index.js";
import { recorded, someSteps } from "../recording/dump.support.js";
import { readFilm } from "../render/film.js";
import { packShow, unpackShow } from "../render/player-data.js";
import { frameGrid } from "../render/timeline.js";
import { findAppearances, patternFor } from "./appearances.js";

test("text that stays, grows or scrolls appears once", () => {
  const steps = ["\r\nhit", " more", "\r\n\r\n", "\r\n", "\r\nHIT", "\r\n".repeat(4)];
  const { timeline } = readFilm("test", recorded(steps).snapshots);
  expect(findAppearances(timeline, patternFor("hit"))).toEqual([0, 4]);
});

test("every screen survives being packed into a page", () => {
  const survives = fc.property(someSteps, (steps) => {
    const { snapshots } = recorded(["", ...steps]);
    const show = { title: "", markers: [], notices: [], ...readFilm("test", snapshots) };
    const { timeline } = unpackShow(JSON.parse(JSON.stringify(packShow(show))));
    expect(timeline.frames.map(({ time }) => time)).toEqual(snapshots.map((s) => s.timestamp));
    return timeline.frames.every((frame, index) =>
      sameGrid(frameGrid(timeline, frame), gridOf(snapshots[index])),
    );
  });
  fc.assert(survives, { seed: 7, numRuns: 40 });
});
