import { Session } from "ghostspec";
import { attachInk } from "ghostspec/ink";
import { Box, Text, useInput } from "ink";
import { useEffect, useState } from "react";
import { afterEach, expect, test, vi } from "vitest";
import "ghostspec/vitest";

function Counter() {
  const [count, setCount] = useState(0);
  const [saved, setSaved] = useState(false);
  useInput((input, key) => {
    if (key.upArrow) setCount(count + 1);
    if (key.ctrl && input === "s") setSaved(true);
  });
  useEffect(() => {
    const timer = saved ? setTimeout(() => setSaved(false), 5000) : undefined;
    return () => clearTimeout(timer);
  }, [saved]);
  return (
    <Box borderStyle="round" gap={1}>
      <Text>Count: {count}</Text>
      {saved && (
        <Text color="green" bold>
          Saved
        </Text>
      )}
    </Box>
  );
}

afterEach(() => vi.useRealTimers());

test("Up counts, and the box follows a resize", async () => {
  await using session = Session.open({ columns: 20, rows: 5 });
  attachInk(session, <Counter />);
  await session.press("Up", "Up");
  await session.resize(24, 5);
  await expect(session).toShowLine(1, "│Count: 2              │");
});

test("the toast goes after five seconds", async () => {
  vi.useFakeTimers();
  await using session = Session.open();
  attachInk(session, <Counter />);
  await session.press("Ctrl+S");
  await expect(session).toHaveStyle("Saved", { bold: true, foreground: 2 });
  vi.advanceTimersByTime(5000);
  await expect(session).not.toShow("Saved");
});
