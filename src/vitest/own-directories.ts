import { fileURLToPath } from "node:url";

/** Where ghostspec's code is. This file is two folders deep, in the source and in the build. */
export const OWN_DIRECTORIES = ["src/", "dist/"].map((name) =>
  fileURLToPath(new URL(`../../${name}`, import.meta.url)),
);
