import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { runSideBySide } from "./side-by-side.js";

/** Tasks that end when told to, on a processor whose room the test decides. */
function start(count, jobs, cores = 2) {
  const running = [];
  const started = [];
  const tasks = Array.from({ length: count }, (_, index) => () => {
    started.push(index);
    return new Promise((resolve, reject) => running.push({ resolve, reject }));
  });
  const processor = { watching: false, look: () => {} };
  const watch = (look) => {
    Object.assign(processor, { watching: true, look });
    return () => Object.assign(processor, { watching: false });
  };
  const done = runSideBySide(tasks, jobs, { cores, watch });
  const endOne = async () => {
    running.shift().resolve();
    await setImmediate();
  };
  return { running, started, processor, done, endOne };
}

test("a busy processor gets a task for each core, and an idle one more, up to four a core", () => {
  const { running, processor } = start(100);
  processor.look(false);
  expect(running).toHaveLength(2);
  processor.look(true);
  expect(running).toHaveLength(3);
  for (let look = 0; look < 50; look++) processor.look(true);
  expect(running).toHaveLength(8);
});

test("a large machine gets at most 16 more than it has cores", () => {
  const { running, processor } = start(500, undefined, 64);
  for (let look = 0; look < 400; look++) processor.look(true);
  expect(running).toHaveLength(80);
});

test("once the processor is busy, extra tasks that end are not replaced", async () => {
  const { running, processor, endOne } = start(100);
  for (const room of [true, true, false]) processor.look(room);
  const counts = [];
  for (let ended = 0; ended < 4; ended++) {
    await endOne();
    counts.push(running.length);
  }
  expect(counts).toEqual([3, 2, 2, 2]);
});

test("each task runs once and in order, and the end waits for them all", async () => {
  const { running, started, processor, done, endOne } = start(7);
  let ended = false;
  void done.then(() => (ended = true));
  while (running.length > 0) {
    expect(ended).toBe(false);
    processor.look(started.length % 2 === 0);
    await endOne();
  }
  expect([started, ended, processor.watching]).toEqual([[0, 1, 2, 3, 4, 5, 6], true, false]);
});

test("a given number of jobs is kept, however idle the processor is", () => {
  const { running, processor } = start(100, 1);
  expect([running.length, processor.watching]).toEqual([1, false]);
});

test("a task that throws ends the watch, with its error", async () => {
  const { running, processor, done } = start(5);
  running[0].reject(new Error("disk full"));
  await expect(done).rejects.toThrow("disk full");
  expect(processor.watching).toBe(false);
});

test("no tasks is no wait", () => expect(start(0).done).resolves.toBeUndefined());
