import fc from "fast-check";
import { expect, test } from "vitest";
import { shrink } from "./shrink.js";

const pathOf = (steps) => ({
  steps,
  views: steps.map((_, at) => at),
  idle: steps.map(() => false),
});
const never = () => false;

test("keeps just the keys that a bug needs, among any others", async () => {
  const needed = ["x", "y", "z"];
  const noise = fc.array(fc.constantFrom(..."abcdef"), { maxLength: 30 });
  const property = fc.asyncProperty(fc.tuple(noise, noise, noise), async (gaps) => {
    const steps = needed.flatMap((key, at) => [...gaps[at], key]).map((press) => ({ press }));
    const attempt = async (some) =>
      /x.*y.*z/.test(some.map(({ press }) => press).join("")) ? some : undefined;
    expect(await shrink(pathOf(steps), attempt, never)).toEqual(needed.map((press) => ({ press })));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("drops an item's adding together with its deleting, far apart", async () => {
  // The bug needs a move and then an empty list. The list starts with one item.
  const attempt = async (some) => {
    const keys = some.map(({ press }) => press).join("");
    const [added, deleted] = [/a[xz]!/g, /dy/g].map((work) => keys.match(work)?.length ?? 0);
    return /^(a[xz]!)*m(dy)*t$/.test(keys) && deleted === added + 1 ? some : undefined;
  };
  const presses = (keys) => [...keys].map((press) => ({ press }));
  expect(await shrink(pathOf(presses("ax!mdydyt")), attempt, never)).toEqual(presses("mdyt"));
});

test("cuts text down to the character that matters", async () => {
  const attempt = async (some) => (JSON.stringify(some).includes("%") ? some : undefined);
  expect(await shrink(pathOf([{ type: "one %s two" }]), attempt, never)).toEqual([{ press: "%" }]);
});

test("gives the steps as they were when no shorter ones fail", async () => {
  const steps = [{ press: "a" }, { resize: "2x1" }];
  expect(await shrink(pathOf(steps), async () => undefined, never)).toEqual(steps);
});
