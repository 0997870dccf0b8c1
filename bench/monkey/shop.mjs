// A shop in Ink. BUG names the one bug that it has.
import { Box, render, Text, useApp, useInput, useStdout } from "ink";
import { createElement as h, useEffect, useState } from "react";

const { BUG } = process.env;
const GOODS = ["tea", "coffee", "cocoa"];

function useColumns() {
  const { stdout } = useStdout();
  const [columns, setColumns] = useState(stdout.columns);
  useEffect(() => {
    const update = () => setColumns(stdout.columns);
    stdout.on("resize", update);
    return () => stdout.off("resize", update);
  }, [stdout]);
  return columns;
}

const Page = ({ lines, selected }) =>
  h(
    Box,
    { flexDirection: "column" },
    ...lines.map((line, row) => h(Text, { inverse: row === selected, wrap: "truncate" }, line)),
  );

function Field({ name, onSubmit }) {
  const [text, setText] = useState("");
  useInput((input, key) => {
    if (key.return) onSubmit(text);
    else if (key.backspace || key.delete) setText((old) => [...old].slice(0, -1).join(""));
    else if (!key.ctrl) setText((old) => old + input.replace(/\p{Cc}/gu, ""));
  });
  const room = BUG === "long-text" ? 60 - text.length : Math.max(0, 60 - text.length);
  return h(Page, { lines: [`${name}: ${text}${" ".repeat(room)}`, "Enter accepts"] });
}

function Menu({ lines, selected, keys }) {
  useInput((input, key) => {
    const name = key.downArrow ? "down" : key.upArrow ? "up" : key.return ? "enter" : input;
    if (!key.ctrl && Object.hasOwn(keys, name)) keys[name]();
  });
  return h(Page, { lines, selected });
}

function Shop() {
  const { exit } = useApp();
  const columns = useColumns();
  const [page, go] = useState("goods");
  const [at, setAt] = useState(0);
  const [cart, setCart] = useState([]);
  const [filter, setFilter] = useState("");
  const b = () => go("goods");
  const field = (name, onSubmit) => h(Field, { key: name, name, onSubmit });

  if (page === "search") {
    return field("Search", (text) => {
      setFilter(text);
      setAt(0);
      b();
    });
  }
  if (page === "amount") {
    return field("Amount", (text) => {
      const amount = BUG === "negative" ? Number(text) || 0 : Math.max(0, Number(text) || 0);
      setCart([...cart, ...Array(Math.min(5, Math.floor(amount))).fill("tea")].slice(0, 9));
      b();
    });
  }
  if (page === "cart") {
    const rule = "-".repeat(BUG === "tiny-cart" ? columns - 12 : Math.max(0, columns - 12));
    const keys = { b, x: () => setCart([]), p: () => cart.length > 0 && go("pay") };
    return h(Menu, {
      lines: ["Cart", rule, cart.join() || "empty", "p pay  x clear  b back"],
      keys,
    });
  }
  if (page === "pay")
    return h(Menu, { lines: ["Pay", "g gift card  b back"], keys: { b, g: () => go("gift") } });
  if (page === "gift") {
    const y = () => (BUG === "checkout" ? cart.gift.redeem() : b());
    return h(Menu, { lines: ["Use the gift card?", "y yes  b back"], keys: { b, y } });
  }
  const matches = (good) => (BUG === "regex" ? good.match(filter) : good.includes(filter));
  const goods = GOODS.filter(matches);
  const keys = {
    down: () => setAt(Math.max(0, Math.min(at + 1, goods.length - (BUG === "past-end" ? 0 : 1)))),
    up: () => setAt(Math.max(0, at - 1)),
    enter: () => goods.length > 0 && setCart([...cart, goods[at].trim()].slice(0, 9)),
    "/": () => go("search"),
    n: () => go("amount"),
    c: () => go("cart"),
    q: () => {
      if (BUG === "mouse-left") process.stdout.write("\x1b[?1000h");
      exit();
    },
  };
  const hints = "Enter buy  / search  n amount  c cart  q quit";
  return h(Menu, { lines: [`Shop (${cart.length})`, ...goods, hints], selected: at + 1, keys });
}

render(h(Shop));
