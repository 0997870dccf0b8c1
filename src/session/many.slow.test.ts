import { expect, test } from "vitest";
import { Session } from "./index.js";

test("200 sessions at once, 50 of them on PTYs, each show their own screen", async () => {
  const sessions = Array.from({ length: 200 }, (_, index) => {
    const size = { columns: 30 + index, rows: 4, deadline: 50_000 };
    if (index % 4 === 0) {
      return Session.open({
        ...size,
        command: ["sh", "-c", 'read word; echo "got $word"; read end'],
      });
    }
    const session = Session.open(size);
    session.attach(({ stdin, stdout }) => stdin.on("data", (word) => stdout.write(`got ${word}`)));
    return session;
  });
  try {
    await Promise.all(
      sessions.map(async (session, index) => {
        await session.type(`日本${index}\n`);
        await session.waitFor((screen) => screen.cursor.row === 2);
      }),
    );
    expect(sessions.map(({ screen }) => [screen.columns, screen.text])).toEqual(
      sessions.map((_, index) => [30 + index, `日本${index}\ngot 日本${index}\n\n`]),
    );
  } finally {
    await Promise.all(sessions.map((session) => session.close()));
  }
});
