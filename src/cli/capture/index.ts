import { captureEvent } from "../../publish/capture/hook-event.js";
import type { Run } from "../define-command.js";
import { warn } from "../errors.js";

/** `event` runs on every tool call and must never fail, so it goes around the option parser. */
export const run: Run = async (args, summary) => {
  if (args[0] !== "event" || args.includes("--help") || args.includes("-h")) {
    return (await import("./commands.js")).run(args, summary);
  }
  const trouble = await captureEvent(process.stdin);
  if (trouble) warn(`capture event: ${trouble}`);
};
