// The menu that the suite's Ink spec drives. It shows its pointer only once it takes keys.
import { render, Text, useInput } from "ink";
import { createElement, useEffect, useState } from "react";

const FRUITS = ["apple", "banana", "cherry", "date", "elderberry"];

function Menu() {
  const [index, setIndex] = useState(-1);
  const [chosen, setChosen] = useState(null);
  useInput((_, key) => {
    if (key.downArrow) setIndex(Math.min(index + 1, FRUITS.length - 1));
    if (key.return) setChosen(FRUITS[index]);
  });
  useEffect(() => setIndex(0), []);
  const rows = FRUITS.map((fruit, row) => `${row === index ? ">" : " "} ${fruit}`);
  return createElement(Text, null, chosen ? `chose ${chosen}` : rows.join("\n"));
}

render(createElement(Menu));
