// A to-do list in Ink, which is tested in memory.
import { Box, Text, useApp, useInput } from "ink";
import { createElement as h, useEffect, useState } from "react";

export function List({ titles, save }) {
  const { exit } = useApp();
  const [items, setItems] = useState(titles.map((title) => ({ title, done: false })));
  const [at, setAt] = useState(0);
  const [status, setStatus] = useState("");
  const done = items.filter((item) => item.done).length;

  useEffect(() => {
    if (status !== "Saving") return;
    save(items).then(() => setStatus("Saved"), exit);
  }, [status, items, save, exit]);

  useInput((input, key) => {
    if (key.downArrow) setAt(Math.min(at + 1, items.length - 1));
    if (key.upArrow) setAt(Math.max(at - 1, 0));
    if (input === " ") setItems(items.with(at, { ...items[at], done: !items[at].done }));
    if (input === "s") setStatus("Saving");
    if (input === "q") exit();
  });

  const row = (item, index) =>
    h(Text, { key: index, inverse: index === at }, `[${item.done ? "x" : " "}] ${item.title}`);
  return h(
    Box,
    { flexDirection: "column" },
    items.map(row),
    h(Text, { color: "green" }, `${done} of ${items.length} done`),
    h(Text, null, status),
  );
}
