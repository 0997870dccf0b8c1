export default { test: { include: ["vitest.check.ts"], testTimeout: 60_000 } };
