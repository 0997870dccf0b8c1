import { expect, onTestFinished, test, vi } from "vitest";
import { Outbox } from "./outbox.js";

function outboxOver(receive) {
  const channel = { name: "mine", receive: vi.fn(receive), stop: vi.fn() };
  const warnings = [];
  const outbox = new Outbox(channel, (warning) => warnings.push(warning));
  const post = (frame, bytes) => outbox.post((target) => target.receive(frame), bytes);
  return { channel, warnings, outbox, post };
}

const never = () => new Promise(() => {});

test("a slow channel gets everything in order, one call at a time", async () => {
  const { channel, warnings, outbox, post } = outboxOver(() => new Promise(setImmediate));
  for (const frame of [1, 2, 3]) post(frame);
  expect(channel.receive.mock.calls).toEqual([[1]]);
  await outbox.close();
  expect([channel.receive.mock.calls.flat(), warnings]).toEqual([[1, 2, 3], []]);
  expect(channel.stop).toHaveBeenCalledOnce();
});

test.each([
  ["throws", () => JSON.parse("{"), 2, 0, "JSON"],
  ["rejects", () => Promise.reject("gone"), 2, 0, "gone"],
  ["hangs under many calls", never, 10_005, 0, "behind"],
  ["hangs under many bytes", never, 70, 1024 * 1024, "behind"],
])("a channel that %s is named, stopped and dropped", async (_, receive, count, bytes, reason) => {
  const { channel, warnings, outbox, post } = outboxOver(receive);
  for (let frame = 0; frame < count; frame++) post(frame, bytes);
  await outbox.close();
  expect(warnings).toEqual([expect.stringMatching(new RegExp(`"mine" was dropped: .*${reason}`))]);
  expect(channel.receive).toHaveBeenCalledOnce();
  expect(channel.stop).toHaveBeenCalledOnce();
});

test("a channel that hangs does not hold up the exit for ever", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { warnings, outbox, post } = outboxOver(never);
  post(1);
  await Promise.all([outbox.close(), vi.advanceTimersByTimeAsync(3000)]);
  expect(warnings).toEqual([expect.stringContaining("did not finish")]);
});
