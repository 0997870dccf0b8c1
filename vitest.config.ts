import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { configDefaults, defineConfig } from "vitest/config";

const source = fileURLToPath(new URL("src", import.meta.url));

export default defineConfig({
  resolve: {
    // Examples import the package by name, as a user does.
    alias: [
      { find: /^ghostspec$/, replacement: `${source}/index.ts` },
      { find: /^ghostspec\/(vitest|jest|expect)$/, replacement: `${source}/runners/$1/index.ts` },
      { find: /^ghostspec\/(\w+)$/, replacement: `${source}/$1/index.ts` },
    ],
  },
  test: {
    include: ["{src,scripts,examples,fixtures}/**/*.test.{ts,tsx}"],
    // `make test` leaves the slow suites to `make test-all`.
    exclude: [...configDefaults.exclude, ...(process.env.SLOW ? [] : ["**/*.slow.test.{ts,tsx}"])],
    globalSetup: "scripts/test-setup.ts",
    // Many specs wait on a child process, so more workers than cores still pay off.
    maxWorkers: Math.min(8, availableParallelism() + 1),
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
