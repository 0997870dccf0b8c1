// A socket's file can be connected to even on a read-only mount, and may lie anywhere. So a seccomp
// filter refuses every connection, and the one kind of local socket that sends without one.
import { constants } from "node:os";

const SYSTEMS: Partial<Record<string, { audit: number; socket: number; connect: number }>> = {
  x64: { audit: 0xc000003e, socket: 41, connect: 42 },
  arm64: { audit: 0xc00000b7, socket: 198, connect: 203 },
};
/** A ring would connect without the system call. */
const IO_URING_SETUP = 425;
/** The numbers of the x32 interface start here. */
const X32 = 0x40000000;
const [AF_UNIX, SOCK_DGRAM, TYPE_MASK] = [1, 2, 0xf];
/** Offsets in `struct seccomp_data`. */
const FIELD = { call: 0, architecture: 4, first: 16, second: 24 };

type Instruction = [code: number, operand: number, skipIfTrue?: number, skipIfFalse?: number];

const load = (offset: number): Instruction => [0x20, offset];
const and = (mask: number): Instruction => [0x54, mask];
const ifEqual = (value: number, length = 1): Instruction => [0x15, value, 0, length];
const unlessEqual = (value: number): Instruction => [0x15, value, 1, 0];
const ifAtLeast = (value: number): Instruction => [0x35, value, 0, 1];
const fail = (errno: number): Instruction => [0x06, 0x50000 + errno];
const ALLOW: Instruction = [0x06, 0x7fff0000];

/** The filter as classic BPF, or `undefined` on a processor whose system calls are not listed. */
export function socketFilter(): Buffer | undefined {
  const system = SYSTEMS[process.arch];
  if (!system) return undefined;
  const { ENOSYS, ECONNREFUSED, EACCES } = constants.errno;
  const program = [
    ...[load(FIELD.architecture), unlessEqual(system.audit), fail(ENOSYS)],
    ...[load(FIELD.call), ifAtLeast(X32), fail(ENOSYS)],
    ...[ifEqual(IO_URING_SETUP), fail(ENOSYS)],
    ...[ifEqual(system.connect), fail(ECONNREFUSED)],
    ...[ifEqual(system.socket, 6), load(FIELD.first), ifEqual(AF_UNIX, 4)],
    ...[load(FIELD.second), and(TYPE_MASK), ifEqual(SOCK_DGRAM), fail(EACCES)],
    ALLOW,
  ];
  const bytes = Buffer.alloc(program.length * 8);
  for (const [index, [code, operand, ifTrue = 0, ifFalse = 0]] of program.entries()) {
    bytes.writeUInt16LE(code, index * 8);
    bytes.set([ifTrue, ifFalse], index * 8 + 2);
    bytes.writeUInt32LE(operand, index * 8 + 4);
  }
  return bytes;
}
