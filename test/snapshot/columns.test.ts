import { box, circle, createCpuWorld, loadCpuWorld } from "scree2d";
import { expect, test } from "vitest";
import { pack } from "../../src/snapshot/container.ts";
import { TABLES } from "../../src/snapshot/format.ts";
import { decode } from "../../src/snapshot/snapshot-data.ts";
import { expectScreeError } from "../support/worlds.ts";

/** A crate, as a release would have saved it whose fixtures had other columns, or that had further tables. */
function savedWith(columns, tables = {}) {
  const world = createCpuWorld();
  world.createBody({ shape: box(1, 1), friction: 0.1, restitution: 0.4 });
  const data = decode(world.saveSync());
  const formats = { ...TABLES, fixtures: { ...TABLES.fixtures, columns }, ...tables };
  return pack(data.header, formats, { ...data, ropes: data.shapes });
}

const materialOf = (snapshot) => {
  const [{ friction, restitution }] = loadCpuWorld(snapshot).getBody(1).fixtures;
  return [friction, restitution];
};

const { friction, ...others } = TABLES.fixtures.columns;

test("columns are found by name, in any order", () => {
  expect(materialOf(savedWith({ ...others, friction }))).toEqual([0.1, 0.4]);
});

test("a column that a snapshot lacks takes its default", () => {
  expect(materialOf(savedWith(others))).toEqual([0.6, 0.4]);
});

test("a small body that was saved with the fixed default sleepThreshold gets its own, and any other value stays", () => {
  const world = createCpuWorld();
  for (const sleepThreshold of [0.05, 0.3]) world.createBody({ shape: circle(0.05 / 64), sleepThreshold });
  const data = decode(world.saveSync());
  const columns = Object.fromEntries(
    Object.entries(TABLES.bodyInfo.columns).filter(([key]) => key !== "hasSleepThreshold"),
  );
  const loaded = loadCpuWorld(pack(data.header, { ...TABLES, bodyInfo: { ...TABLES.bodyInfo, columns } }, data));
  const thresholds = () => [1, 2].map((id) => loaded.getBody(id).sleepThreshold);
  expect(thresholds()).toEqual([0.05 / 8, 0.3]);
  for (const id of [1, 2]) loaded.getBody(id).fixtures[0].shape = box(1, 1);
  expect(thresholds()).toEqual([0.05, 0.3]);
});

test("a column or a table of a later release is refused, since its meaning would be lost", () => {
  const { columns } = TABLES.fixtures;
  for (const snapshot of [savedWith({ ...columns, grip: friction }), savedWith(columns, { ropes: TABLES.shapes })])
    expectScreeError(() => loadCpuWorld(snapshot), "invalid-snapshot", /later release/);
});
