import { SEEDED } from "../emulator/streams.support.js";

const inFull = process.env.SLOW || process.env.PROPERTY_RUNS;

/** For costly properties: `make test` tries the first few cases, and the slow suite all of them. */
export const COSTLY = { ...SEEDED, numRuns: inFull ? SEEDED.numRuns : 40 };
