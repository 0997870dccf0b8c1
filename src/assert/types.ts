import type { WaitOptions } from "../session/index.js";
import type { Mask } from "./screen/mask.js";

export interface MatchScreenOptions extends WaitOptions {
  /** Hides what changes from run to run, such as clocks and ids. */
  mask?: Mask | readonly Mask[];
  /** `false` leaves out colours and attributes. */
  styles?: boolean;
  /** Added to the snapshot's name, like the hint of `toMatchSnapshot`. */
  name?: string;
}
