/** A callback whose parameters, and result if it has one, are all 32-bit integers. */
export interface HostFunction {
  parameters: number;
  returns: boolean;
  call: (...args: number[]) => number | undefined;
}

const I32 = 0x7f;
const FUNCTION_TYPE = 0x60;
const FUNCTION_KIND = 0;
const SECTION = { type: 1, import: 2, export: 7 };
const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

// Each count and length here is below 128, so it is one byte of LEB128.
const vector = (items: number[][]): number[] => [items.length, ...items.flat()];
const section = (id: number, items: number[][]): number[] => {
  const body = vector(items);
  return [id, body.length, ...body];
};

const relays = new Map<string, WebAssembly.Module>();

/** A module that exports what it imports, since a table takes only WASM functions. */
function relayFor(functions: readonly HostFunction[]): WebAssembly.Module {
  const types = functions.map(({ parameters, returns }) => [
    FUNCTION_TYPE,
    ...vector(Array(parameters).fill([I32])),
    ...vector(returns ? [[I32]] : []),
  ]);
  let relay = relays.get(String(types));
  if (!relay) {
    const entries = functions.map((_, index) => [1, 97 + index, FUNCTION_KIND, index]);
    const imports = entries.map((entry) => [0, ...entry]);
    relay = new WebAssembly.Module(
      Uint8Array.from([
        ...HEADER,
        ...section(SECTION.type, types),
        ...section(SECTION.import, imports),
        ...section(SECTION.export, entries),
      ]),
    );
    relays.set(String(types), relay);
  }
  return relay;
}

/** Adds the functions to the table, and returns the function pointer of the first. */
export function appendFunctions(
  table: WebAssembly.Table,
  functions: readonly HostFunction[],
): number {
  const name = (index: number): string => String.fromCharCode(97 + index);
  const imports = Object.fromEntries(functions.map(({ call }, index) => [name(index), call]));
  const { exports } = new WebAssembly.Instance(relayFor(functions), { "": imports });
  const first = table.grow(functions.length);
  for (let index = 0; index < functions.length; index++)
    table.set(first + index, exports[name(index)]);
  return first;
}
