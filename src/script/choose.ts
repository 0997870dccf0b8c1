import { quote } from "../model/index.js";
import type { AttachedScenes } from "../scene/attach.js";
import type { Session } from "../session/index.js";

/** Waits for a question that offers the label, and answers it. A label is never typed as free text. */
export async function choose(
  session: Session,
  scenes: AttachedScenes,
  label: string,
): Promise<void> {
  const labels = (): string[] => scenes.pending?.options.map((option) => option.label) ?? [];
  const matching = (): number[] => {
    const exact = labels().flatMap((one, index) => (one === label ? index : []));
    const alike = labels().flatMap((one, index) =>
      one.toLowerCase() === label.toLowerCase() ? index : [],
    );
    return exact.length > 0 ? exact : alike;
  };
  const condition = {
    expected: `a question with the option ${quote(label)}`,
    holds: () => matching().length > 0,
    found: () =>
      scenes.pending
        ? `The options are: ${
            labels()
              .map((one) => quote(one))
              .join(", ") || "none"
          }`
        : "No question is waiting",
  };
  await session.until(condition);
  const [index = 0, ...others] = matching();
  if (others.length > 0)
    throw session.failure(condition, `, but ${others.length + 1} have that label`);
  await scenes.answer({ type: "select", index });
}
