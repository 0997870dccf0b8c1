import { expect, test, vi } from "vitest";
import { testWith } from "../programs.support.js";
import { onLinux, shell, start, watched } from "./child.support.js";
import { nativePty } from "./native.js";

const pixels = { width: 800, height: 480 };

if (onLinux) {
  testWith("perl", "a program sees the pixels however late we are to set them", async () => {
    const { addon } = nativePty();
    const { resize } = addon;
    // As when the machine runs the child first, for as long as that takes.
    vi.spyOn(addon, "resize").mockImplementationOnce((...args) => {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
      resize(...args);
    });
    const TIOCGWINSZ = 0x5413;
    const source = `ioctl STDIN, ${TIOCGWINSZ}, my $size = "\\0" x 8; print join " ", unpack "S4", $size`;
    const child = start(["perl", "-e", source], { pixels });
    await child.exit();
    expect(child.text()).toBe("24 80 800 480");
  });
}

test("the gate takes none of the input, and leaves none", async () => {
  for (let run = 0; run < 20; run++) {
    const child = shell('read line; echo "<$line>"', { pixels });
    await child.type("abc\r");
    await child.exit();
    expect(child.text()).toBe("abc\r\n<abc>\r\n");
  }
});

test.runIf(watched)("a child is idle only once its program has started", async () => {
  for (let run = 0; run < 50; run++) {
    const child = shell("echo up; read x", { pixels });
    while (!child.pty.idle());
    child.pty.flushOutput();
    expect(child.text()).toBe("up\r\n");
    await child.pty.close();
  }
});
