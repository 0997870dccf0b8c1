import { choose } from "./choose.js";
import { click } from "./click.js";
import { drag } from "./drag.js";
import { exec } from "./exec.js";
import { expect } from "./expect.js";
import { blur, focus } from "./focus.js";
import { hangUp } from "./hang-up.js";
import { hide, show } from "./hide.js";
import { keyDown, keyUp } from "./hold.js";
import { hover } from "./hover.js";
import { input } from "./input.js";
import { kill } from "./kill.js";
import { marker } from "./marker.js";
import { paste } from "./paste.js";
import { press } from "./press.js";
import { resize } from "./resize.js";
import { scroll } from "./scroll.js";
import { secret } from "./secret.js";
import { sleep } from "./sleep.js";
import { snapshot } from "./snapshot.js";
import { theme } from "./theme.js";
import { type } from "./type.js";
import { wait } from "./wait.js";

/** Every verb but `run`, which takes these as its own steps. Help lists them in this order. */
export const SIMPLE_VERBS = {
  expect,
  type,
  press,
  keyDown,
  keyUp,
  paste,
  input,
  secret,
  choose,
  click,
  hover,
  drag,
  scroll,
  resize,
  theme,
  focus,
  blur,
  kill,
  hangUp,
  exec,
  wait,
  snapshot,
  marker,
  sleep,
  hide,
  show,
};
