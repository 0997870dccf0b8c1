import { sh } from "./spec.support.js";

export const STEADY = {
  ...sh('printf "\\033[?25l\\033[1m$WORD\\033[m $$"'),
  columns: 12,
  rows: 1,
  checks: { restore: false },
};
export const shot = (screen) => [
  { expect: { exit: 0 } },
  { expect: { screen, mask: { regex: "\\d+" } } },
];
export const GOLDEN = `Screen 12x1
  ┌────────────┐
0 │tea ░░░░░░░░│
  └────────────┘
cursor hidden
row 0, columns 0–2 "tea": bold
`;
