import { scratchDirectory } from "../../files.support.js";
import { runTests, sh, specText } from "../spec.support.js";

/** Markup that would run, or at least load, if a page ever parsed it. */
export const MARKUP = "</script><img src=x onerror=alert(1)>";

const PROGRAM = `[ -n "$HEADER" ] && echo "$HEADER"
for n in $(seq 18); do
  [ $n = 15 ] && count=\${COUNT:-45} || count=$((n * 7 % 50 + 10))
  printf 'item %2d  qty %d\\n' $n $count
done; printf 'end\\033[H'`;

/** A list whose item 15 has the quantity `COUNT`, under a row that reads `HEADER`. */
export const STOCK = { ...sh(PROGRAM), columns: 44, rows: 22 };
export const shown = (screen: string) => [{ expect: { exit: 0 } }, { expect: { screen } }];
export const REGRESSION = { HEADER: "Stock", COUNT: "99", GHOSTSPEC_TRACES: "on" };

/** A project whose goldens hold the list as it should be. */
export async function stockProject(tests: object = { lists: shown("list") }): Promise<string> {
  const cwd = scratchDirectory({ "e2e/stock.spec.yml": specText(STOCK, tests) });
  await runTests(cwd, ["-t", "^lists"]);
  return cwd;
}
