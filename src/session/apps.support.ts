import { onTestFinished } from "vitest";
import { ROOT } from "../files.support.js";
import { Session } from "./index.js";

export function openSession(options = {}) {
  const session = Session.open({ columns: 40, rows: 6, ...options });
  onTestFinished(() => session.close());
  return session;
}

/** A raw-mode app in memory, which first writes `output`. `chunks` holds what it reads. */
export function rawApp(output = "", options = {}) {
  const session = openSession(options);
  const chunks = [];
  session.attach(({ stdin, stdout }) => {
    stdin.setRawMode(true).on("data", (chunk) => chunks.push(String(chunk)));
    stdout.write(output);
  });
  return { session, chunks, write: (text) => session.terminal.stdout.write(text) };
}

/** A child Node process that runs an ES module, and can import the project's packages. */
export function nodeChild(source, options = {}) {
  const command = [process.execPath, "--input-type=module", "-e", source];
  return openSession({ command, cwd: ROOT, deadline: 30_000, ...options });
}

export function shellChild(script, options = {}) {
  return openSession({ command: ["sh", "-c", script], deadline: 30_000, ...options });
}

/** The error that a promise rejects with. */
export function failureOf(promise) {
  return promise.then(
    () => Promise.reject(new Error("It did not fail")),
    (error) => error,
  );
}
