// The tools as a model reads them. Every word here is paid for in each conversation.

const text = (description?: string) => ({ type: "string", description });
const whole = (description?: string) => ({ type: "integer", description });
const flag = (description?: string) => ({ type: "boolean", description });
const oneOf = (...words: string[]) => ({ type: "string", enum: words });
const texts = (description: string) => ({ type: "array", items: { type: "string" }, description });

const object = (properties: object, required?: string[]) => ({
  type: "object",
  properties,
  required,
  additionalProperties: false,
});

const tool = (description: string, properties: object, required?: string[]) => ({
  description,
  schema: object({ ...properties, name: text("Which session, if there are several") }, required),
});

const timeout = whole("Milliseconds, default 5000");
const where = {
  text: text(),
  regex: text(),
  pane: text("Only inside the frame with this title"),
  highlighted: flag("Only what is drawn as selected"),
  nth: whole("One of several matches, from 0"),
};
const size = { columns: whole(), rows: whole() };
const cell = { row: whole(), column: whole(), count: whole() };

export const TOOLS = {
  open: tool(
    "Start a program in a real terminal. Like every action, it returns once the program has " +
      "reacted, with the new rows and a state: ready, asking, busy or exited. Never sleep or poll.",
    {
      command: texts("Program and arguments. Leave out for a bash shell"),
      cwd: text(),
      workspace: text("Run in a temporary copy of this directory, so a saved test repeats"),
      env: { type: "object", additionalProperties: { type: "string" } },
      ...size,
      redact: flag("false leaves secrets unmasked"),
    },
  ),
  input: tool("Send exactly one kind of input.", {
    type: text("Text to type. A newline is Enter. A password is never stored"),
    press: texts("Keys such as Enter, Down, Escape, Ctrl+c"),
    paste: text(),
    click: object({ ...where, ...cell, button: oneOf("left", "middle", "right") }),
    scroll: object({ direction: oneOf("up", "down", "left", "right"), ...cell }, ["direction"]),
    resize: object(size, ["columns", "rows"]),
  }),
  choose: tool(
    "Answer the question being asked, by the label of an option.",
    { label: text(), timeout },
    ["label"],
  ),
  run: tool(
    "Run a line in a shell session. Gives its output and exit code, or returns early if it wants input.",
    { line: text(), timeout },
    ["line"],
  ),
  wait: tool(
    "Wait for text or the exit, and fail with a report if it does not come. A saved test expects " +
      "the same. With no condition, wait until the program is not busy.",
    {
      ...where,
      count: whole("Exactly this many matches"),
      not: flag("It must be absent"),
      printed: flag("Also look in what has scrolled away"),
      exit: {
        type: ["integer", "string", "boolean"],
        description: "Code, signal, or true for any",
      },
      timeout,
    },
  ),
  show: tool(
    "The screen with its cursor, panes and selection, all that was printed, a picture, or the list of sessions.",
    {
      as: oneOf("screen", "transcript", "png", "sessions"),
      from: whole("First line of the transcript, from 1"),
    },
  ),
  save: tool(
    "Write the session as a test with inferred expectations (.spec.yml, .test.ts), or as a " +
      "recording or picture (.dump, .cast, .html, .gif, .png, .svg).",
    { path: text(), title: text("The test's name") },
    ["path"],
  ),
  close: tool("End the program and forget the session.", { all: flag() }),
};

export type ToolName = keyof typeof TOOLS;
