import { test } from "node:test";
import { checkCore } from "./core.js";

test("the core works under node:test", checkCore);
