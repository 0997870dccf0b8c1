import { test } from "@jest/globals";
import { checkCore } from "./core.js";

test("the core works under Jest", checkCore, 60_000);
