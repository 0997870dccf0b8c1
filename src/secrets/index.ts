// The one rule for what a session knows to be secret: `secret` input, what is typed where it does
// not show, and the values of variables with telling names. `variables` and `typing` learn them,
// `search` finds them, and `Secrets` masks text and grids. `dump` masks a recording, and is loaded
// only when one is written.
export { ownersSecrets, ownSecrets, secretsOf } from "./owners.js";
export { Secrets } from "./secrets.js";
export type { TypedLine } from "./typing.js";
