import assert from "node:assert/strict";
import { Session } from "ghostspec";

/** The core, with no test framework. */
export async function checkCore() {
  await Session.open({}, async (session) => {
    session.attach(({ stdin, stdout }) => stdin.on("data", (line) => stdout.write(`got ${line}`)));
    await session.type("日本\n");
    await session.waitFor(/^got 日本$/);
    await assert.rejects(session.waitFor("absent", { deadline: 1 }), Session.Timeout);
  });
  await Session.open(
    { command: ["sh", "-c", "read x; exit $x"], deadline: 30_000 },
    async (session) => {
      await session.type("7\n");
      assert.equal((await session.waitForExit()).code, 7);
    },
  );
}
