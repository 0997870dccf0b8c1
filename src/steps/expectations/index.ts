import { cell } from "./cell.js";
import { count } from "./count.js";
import { cursor } from "./cursor.js";
import { equals } from "./equals.js";
import { exit } from "./exit.js";
import { file } from "./file.js";
import { lines } from "./lines.js";
import { stderr, stdout } from "./pipes.js";
import { printed } from "./printed.js";
import { row } from "./row.js";
import { screen } from "./screen.js";
import { shown } from "./shown.js";
import { state } from "./state.js";
import { style } from "./style.js";
import { table } from "./table.js";
import { visible } from "./visible.js";

export const EXPECTATIONS = {
  visible,
  exit,
  printed,
  shown,
  stdout,
  stderr,
  cursor,
  state,
  file,
  screen,
  cell,
  row,
  lines,
  table,
  style,
  count,
  equals,
};
