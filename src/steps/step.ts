// A step is plain data for one thing that a spec does or expects. `verbs/` and `expectations/` define
// them, `grammar` reads them, `runner` runs those of a file, and `calls` reads those of a caller.
import type { ValueOf } from "./grammar.js";
import { stepsOf, type Verbs } from "./step-rule.js";
import type { Verb } from "./verb.js";
import { SIMPLE_VERBS } from "./verbs/index.js";
import type { inputStep } from "./verbs/input.js";
import { run } from "./verbs/run.js";

const ALL = { ...SIMPLE_VERBS, run };

export const VERBS: Verbs = ALL;
export const steps = stepsOf(ALL, "step");

type Read = ValueOf<typeof steps>[number];

export type StepAction = Read["action"] | ReturnType<typeof inputStep>;
export type Step = Omit<Read, "action"> & { action: StepAction };
export type StepOf<Kind extends StepAction["kind"]> = Extract<StepAction, { kind: Kind }>;

export const verbOf = ({ kind }: { kind: string }): Verb<object> => VERBS[kind] as Verb<object>;

/** The steps, each followed by those inside it. */
export const flatSteps = (given: readonly Step[]): Step[] =>
  given.flatMap((one): Step[] => [one, ...(one.action.kind === "run" ? one.action.steps : [])]);
