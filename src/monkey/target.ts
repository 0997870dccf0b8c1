import type { Screen } from "../model/index.js";
import type { Session, SessionOptions } from "../session/index.js";
import type { Avoided } from "./avoid.js";

/** The program under test. */
export interface Target {
  options: SessionOptions;
  /** Brings a new session to where exploring begins. */
  prepare(session: Session): unknown;
  invariant: ((screen: Screen) => unknown) | undefined;
  avoided: Avoided;
}
