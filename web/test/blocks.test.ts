// The looks of blocks, against the table that the service lights them by.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { symbolOf } from "../src/puzzles/blocks";
import { ROOT } from "./programs";

const [entries, families] = readFileSync(join(ROOT, "solver/internal/blocks/table.go"), "utf8").split("var families");
const variants = families
  .split(/^\t\d+: /m)
  .slice(1)
  .map((family) =>
    [...family.matchAll(/\{(\d+), 0b\d+(\d),/g)].map(([, light, opaque]) => ({ shines: light !== "0", opaque: opaque === "1" })),
  );
const blocks = [...entries.matchAll(/\{"(\w+)", (\d+)\}/g)].map(([, name, family]) => ({
  name,
  states: variants[Number(family)],
}));

test("no block that light enters is drawn as solid", () => {
  const open = blocks.filter(({ states }) => states.every(({ opaque }) => !opaque)).map(({ name }) => name);
  assert.ok(open.length > 500);
  assert.deepEqual(
    open.filter((name) => symbolOf(name) === "#"),
    [],
  );
});

test("every opaque block without a light is drawn as solid", () => {
  const solid = blocks.filter(({ states }) => states.every(({ opaque, shines }) => opaque && !shines)).map(({ name }) => name);
  assert.ok(solid.length > 300);
  assert.deepEqual(
    solid.filter((name) => symbolOf(name) !== "#"),
    [],
  );
});

test("a state's prefix and properties count", () => {
  const states = ["minecraft:oak_door[half=lower]", "oak_slab[type=top]", "oak_slab[type=double]", "mod:iron_door"];
  assert.deepEqual(states.map(symbolOf), ["D", "H", "#", "#"]);
});
