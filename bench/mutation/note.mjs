// A plain command that keeps notes, which is tested by itself and in a shell.
import { appendFileSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

async function ask(question) {
  process.stdout.write(question);
  for await (const line of createInterface({ input: process.stdin })) return line;
}

const note = process.argv[2] ?? (await ask("Note? "));
appendFileSync("notes.txt", `${note}\n`);
const count = readFileSync("notes.txt", "utf8").split("\n").length - 1;
console.log(`Added: ${note}`);
console.log(`${count} in all`);
process.stdin.destroy();
