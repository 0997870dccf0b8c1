import { didYouMean, isThenable, quote } from "../model/index.js";
import type {
  EncodedInput,
  InputAction,
  Scene,
  SceneContinuation,
  SceneEvent,
} from "./contract.js";

// Users' scenes are not type-checked when they load, so what they return is checked here.

type Fields = Record<string, unknown>;
type Rule = [test: (value: unknown) => boolean, expected: string];

const MAX_SLEEP = 60_000;

const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;
const isString = (value: unknown): boolean => typeof value === "string";
const everyOf = (value: unknown, test: Rule[0]): boolean =>
  Array.isArray(value) && value.every(test);
const isRun = (run: unknown): boolean => isString(run) || (isObject(run) && isString(run.t));
const isLines = (value: unknown): boolean =>
  everyOf(value, (line) => isString(line) || everyOf(line, isRun));

const text: Rule = [isString, "a string"];
const active: Rule = [(value) => typeof value === "boolean", "true or false"];
const options: Rule = [
  (value) => everyOf(value, (option) => isObject(option) && isString(option.label)),
  "an array of { label }",
];

const EVENT_FIELDS: Record<SceneEvent["type"], Record<string, Rule>> = {
  indicator_changed: { active, text },
  message_created: { content: [isLines, "an array of lines"] },
  last_message_updated: { content: [(value) => value === null || isLines(value), "lines or null"] },
  input_changed: { active, text },
  question_created: { question: text, options },
  last_question_updated: { question: text, options },
  permission_required: { command: text, options },
  scene_state_changed: {},
};

export function checkEventType(type: unknown): SceneEvent["type"] {
  const name = String(type);
  if (Object.hasOwn(EVENT_FIELDS, name)) return name as SceneEvent["type"];
  throw new TypeError(
    `${quote(name)} is not an event type.${didYouMean(name, Object.keys(EVENT_FIELDS))}`,
  );
}

export function checkEvents(events: unknown): SceneEvent[] {
  refusePromise(events);
  if (!Array.isArray(events)) throw new TypeError("events must be an array");
  for (const event of events) {
    const type = checkEventType(isObject(event) ? event.type : event);
    for (const [field, [test, expected]] of Object.entries(EVENT_FIELDS[type])) {
      if (!test(event[field])) throw new TypeError(`${field} of ${type} must be ${expected}`);
    }
  }
  return events;
}

export function checkContinuation(result: SceneContinuation | null): SceneContinuation | null {
  refusePromise(result);
  if (Array.isArray(result)) throw new TypeError("it must return { events, firm } or null");
  if (result) checkEvents(result.events);
  return result ?? null;
}

export function checkActions(encoded: EncodedInput | undefined): InputAction[] | null {
  refusePromise(encoded);
  if (encoded === null || encoded === undefined) return null;
  const actions = [encoded].flat();
  const isAction = (action: unknown): boolean =>
    isObject(action)
      ? typeof action.next === "function" ||
        (typeof action.sleep === "number" && action.sleep >= 0 && action.sleep <= MAX_SLEEP)
      : isString(action);
  if (actions.every(isAction)) return actions;
  throw new TypeError(`an action is a string, { next } or { sleep } of 0 to ${MAX_SLEEP} ms`);
}

export function checkScene(scene: unknown): Scene {
  refusePromise(scene);
  if (
    isObject(scene) &&
    typeof scene.detect === "function" &&
    typeof scene.continue === "function" &&
    typeof scene.priority === "number"
  ) {
    return scene as unknown as Scene;
  }
  const hint = typeof scene === "function" ? "; call the factory to get one" : "";
  throw new TypeError(`A scene has a numeric priority, detect() and continue()${hint}`);
}

function refusePromise(value: unknown): void {
  if (!isThenable(value)) return;
  value.then(undefined, () => {});
  throw new TypeError("it returned a promise, but scenes are synchronous");
}
