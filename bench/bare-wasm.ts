import { readFileSync } from "node:fs";

type Exports = Record<`ghostty_${string}`, (...args: number[]) => number> & {
  memory: WebAssembly.Memory;
};

const module = new WebAssembly.Module(
  readFileSync(new URL("../wasm/ghostty-vt.wasm", import.meta.url)),
);
const exports = new WebAssembly.Instance(module).exports as Exports;
const call = (name: string, ...args: number[]): number =>
  (exports[`ghostty_${name}`] as Exports["ghostty_"])(...args);
const view = (): DataView => new DataView(exports.memory.buffer);

const memory = Buffer.from(exports.memory.buffer);
const start = call("type_json");
const { types } = JSON.parse(memory.toString("utf8", start, memory.indexOf(0, start)));
const option: Record<string, number> = types.GhosttyTerminalOption.values;

const CHUNK = 64 * 1024;
const scratch = call("wasm_alloc", CHUNK);

/** Writes to libghostty-vt with nothing around it, set up as ghostspec's profile is. */
export function writeBare(data: Uint8Array): void {
  call("terminal_new", 0, scratch, 80, 24);
  const terminal = view().getUint32(scratch, true);
  const set = (name: string, value: number | null): void => {
    view().setUint32(scratch, value ?? 0, true);
    call("terminal_set", terminal, option[name] as number, value === null ? 0 : scratch);
  };
  set("SCROLLBACK_MAX_BYTES", null);
  set("SCROLLBACK_MAX_LINES", 1000);
  set("MODE_DEFAULT", 2027 | (1 << (8 * types.GhosttyTerminalModeConfig.fields.value.offset)));
  for (let at = 0; at < data.length; at += CHUNK) {
    const chunk = data.subarray(at, at + CHUNK);
    new Uint8Array(exports.memory.buffer).set(chunk, scratch);
    call("terminal_vt_write", terminal, scratch, chunk.length);
  }
  call("terminal_free", terminal);
}
