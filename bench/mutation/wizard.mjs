// A project wizard in clack, which is tested in memory with the process's own streams.
import { setTimeout as sleep } from "node:timers/promises";
import { confirm, intro, isCancel, log, outro, select, text } from "@clack/prompts";

function unlessCancelled(answer) {
  if (!isCancel(answer)) return answer;
  outro("Cancelled");
  process.exit(0);
}

export async function main() {
  intro("New project");
  const name = unlessCancelled(await text({ message: "Name?" }));
  const options = [{ value: "JavaScript" }, { value: "TypeScript" }];
  const language = unlessCancelled(await select({ message: "Language?", options }));
  const install = unlessCancelled(await confirm({ message: "Install?" }));
  if (install) log.step("Installed 3 packages");
  outro(`Created ${name} in ${language}`);
  // It tidies up after its last message.
  await sleep(50);
}
