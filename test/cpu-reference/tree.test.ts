import { box, circle, createCpuWorld } from "scree2d";
import { expect, test } from "vitest";
import { boxesOverlap } from "../../cpu-reference/broad-phase/bounds.ts";
import { isLeaf, NO_NODE } from "../../cpu-reference/broad-phase/tree.ts";
import { seededRandom } from "../../scenes/random.ts";
import { WorldHandle } from "../../src/world/world.ts";

const COUNT = 4096;
const random = seededRandom(1);
// Spaced so that each search finds only its own box, and the ground's.
const square = (i) => [2 * (i % 64), 2 * Math.floor(i / 64)];

// The GPU's tree equals this one node for node, so this holds for it too.
test.for([
  ["a square", square],
  ["a row 400 km long", (i) => [100 * i, 0]],
  ["a sparse scatter", () => [random(-1e5, 1e5), random(-1e5, 1e5)]],
  ["a square and a few far-flung bodies", (i) => (i % 500 ? square(i) : [random(-1e9, 1e9), -1e9])],
])("a search visits a few nodes per level in %s", ([, place]) => {
  const world = createCpuWorld();
  world.createBody({ type: "static", shape: box(1e6, 1), position: { x: 0, y: -2 } });
  world.createBodies({ positions: Array.from({ length: COUNT }, (_, i) => place(i)).flat(), shape: circle(0.4) });
  world.step();
  const { tree, bounds } = WorldHandle.registryOf(world, "world").backend.engine.broadPhase;
  let visits = 0;
  for (let collider = 1; collider <= COUNT; collider += 16) {
    for (let node = tree.root; node !== NO_NODE; visits++) {
      const descends = !isLeaf(node) && boxesOverlap(tree.boxes, 4 * node, bounds.boxes, 4 * collider);
      node = descends ? tree.child[node] : tree.escape[node];
    }
  }
  expect(visits / (COUNT / 16)).toBeLessThan(5 * Math.log2(COUNT));
});
