// The steps that `save` looks into or infers, as YAML writes them. Any other passes through as it is.
import type { LocatorData, Position } from "../model/index.js";
import { readData } from "../steps/data.js";
import { fields } from "../steps/grammar.js";
import { LOCATOR, linksOf } from "../steps/locator.js";

export interface Where {
  pane?: string;
  text?: string;
  regex?: string;
  highlighted?: boolean;
  nth?: number;
}

export type Target = Where & Partial<Position>;

export interface Check extends Where {
  not?: Check;
  flags?: string;
  echo?: boolean;
  file?: string;
  equals?: string;
  count?: number;
  exit?: true | number | string;
  cursor?: Position;
  timeout?: number | string;
}

export interface Run {
  command: string;
  code?: number;
  output?: string | { contains: string };
  timeout?: number;
}

export interface WrittenStep {
  type?: string;
  paste?: string;
  press?: string[];
  secret?: string;
  click?: Target;
  hover?: Target;
  scroll?: { direction: string; at?: Target; count?: number; modifiers?: unknown };
  run?: Run;
  expect?: Check;
  [verb: string]: unknown;
}

const locator = fields("", LOCATOR).to(linksOf);

export const linksOfWhere = (where: Where): LocatorData => readData(locator, where, "a locator");
