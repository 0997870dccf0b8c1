import type { Reply } from "../../remote/reply.js";
import type { Connection } from "../../remote/socket/client.js";
import { note } from "../errors.js";
import { write } from "../output.js";

/** Ctrl+\, which few programs use. */
const DETACH = 0x1c;
/** The alternate screen, bracketed paste, the SGR form of mouse reports, and no wrap in a narrow window. */
const ENTER = "\x1b[?1049h\x1b[?2004h\x1b[?1006h\x1b[?7l";
const LEAVE = "\x1b[?2026l\x1b[?1000l\x1b[?1006l\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?25h\x1b[?1049l";
const ENDING = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Lends this terminal to a session, and always gives it back as it was. */
export async function attach(connection: Connection): Promise<Reply> {
  const { stdin, stdout } = process;
  let picture = "";
  const repaint = (): void => void write(picture);
  const detach = (): void => {
    stdin.off("data", onKeys);
    connection.send({ detach: true });
  };
  const onKeys = (bytes: Buffer): void => {
    const end = bytes.indexOf(DETACH);
    connection.send({ keys: bytes.subarray(0, end < 0 ? undefined : end).toString("base64") });
    if (end >= 0) detach();
  };
  let message = await connection.receive();
  if (message.paint === undefined) return message;
  note("Attached. Ctrl+\\ detaches.");
  stdin.setRawMode(true).on("data", onKeys).on("end", detach).on("error", detach);
  stdout.on("resize", repaint);
  for (const signal of ENDING) process.once(signal, detach);
  try {
    await write(ENTER);
    for (; message.paint !== undefined; message = await connection.receive()) {
      picture = message.paint;
      await write(picture);
    }
    return message;
  } finally {
    for (const signal of ENDING) process.off(signal, detach);
    stdout.off("resize", repaint);
    await write(LEAVE);
    stdin.setRawMode(false).off("data", onKeys).pause();
  }
}
