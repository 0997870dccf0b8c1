import { expect } from "vitest";
import { inBatches } from "./items.js";
import { testOnEachStore } from "./stores.support.js";

testOnEachStore("a listing is whole past S3's page of 1000 keys", async ({ store }) => {
  const names = Array.from({ length: 1003 }, (_, index) => String(index).padStart(4, "0"));
  await inBatches(names, (name) => store.put(`many/${name}`, Buffer.alloc(0)));
  expect(await store.list("many")).toEqual(names);
});
