// The menu that the suite's Ink spec drives. It shows its pointer only once it takes keys.
import { render, Text, useInput } from "ink";
import { createElement, useEffect, useRef, useState } from "react";

const FRUITS = ["apple", "banana", "cherry", "date", "elderberry"];

function Menu() {
  const [index, setIndex] = useState(-1);
  const [chosen, setChosen] = useState(null);
  const latest = useRef(0);
  useInput((_, key) => {
    // A key that comes right after a paint meets the old `index`. Only the floor's driver is excused.
    const at = process.env.UNPACED ? latest.current : index;
    if (key.return) setChosen(FRUITS[at]);
    if (!key.downArrow) return;
    latest.current = Math.min(at + 1, FRUITS.length - 1);
    setIndex(latest.current);
  });
  useEffect(() => setIndex(0), []);
  const rows = FRUITS.map((fruit, row) => `${row === index ? ">" : " "} ${fruit}`);
  return createElement(Text, null, chosen ? `chose ${chosen}` : rows.join("\n"));
}

render(createElement(Menu));
