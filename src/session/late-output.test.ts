import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { scratchDirectory } from "../files.support.js";
import { Session } from "./index.js";

test("output that came while this process was busy counts, though the deadline has passed", async () => {
  const cwd = scratchDirectory();
  const until = (file) => `until [ -e ${file} ]; do sleep 0.01; done`;
  const command = ["sh", "-c", `${until("go")}; echo ready; : >printed; cat`];
  await Session.open({ command, cwd }, async (session) => {
    const block = () =>
      execFileSync("sh", ["-c", `: >go; ${until("printed")}; sleep 0.05`], { cwd });
    let looks = 0;
    // The first look blocks until after the deadline, and does not see what is printed meanwhile.
    const shows = (screen) => (looks++ === 0 ? !block() : screen.includes("ready"));
    await expect(session.waitFor(shows, { deadline: 10 })).resolves.toBeUndefined();
  });
});
