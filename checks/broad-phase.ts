import assert from "node:assert/strict";
import { circle, type World } from "scree2d";
import { Bounds, BoxField } from "../cpu-reference/broad-phase/bounds.ts";
import { findPairs } from "../cpu-reference/broad-phase/find-pairs.ts";
import { PairField, PairList } from "../cpu-reference/broad-phase/pair-list.ts";
import { RadixSort } from "../cpu-reference/broad-phase/radix-sort.ts";
import { NO_NODE, Tree } from "../cpu-reference/broad-phase/tree.ts";
import { Wasm } from "../cpu-reference/wasm/wasm.ts";
import { Activity } from "../model/activity.ts";
import { ColliderField } from "../model/collider-columns.ts";
import { KEY_BITS } from "../model/constants.ts";
import type { Model } from "../model/model.ts";
import { StepPlan } from "../model/step-plan.ts";
import { Table } from "../model/table.ts";
import { addJumble, addRandomBody } from "../scenes/jumble.ts";
import { seededRandom } from "../scenes/random.ts";
import structs from "../shaders/broad-phase/tree/link.wgsl?structs";
import { layoutOf, Words } from "../src/gpu/layout.ts";
import { encodeSort } from "../src/gpu/tree-passes.ts";
import { WorldHandle } from "../src/world/world.ts";
import { assertClose, type Check, stepAll, withGpuWorld, withTwins } from "./check.ts";
import { gpuBackendOf, keyOf, modelOf, probeBoxes, probePairs, readWorldBuffer } from "./probe.ts";

const PLAN = layoutOf(structs, "Plan", ["sortCount"]);
const ITEM = layoutOf(structs, "SortItem", ["low", "collider"]);
const NODE = layoutOf(structs, "Node", ["box", "child", "escape"]);

/** One member of each of the first `count` structs in a buffer. */
function column(words: ArrayLike<number>, layout: { words: number }, member: number, count: number): number[] {
  return Array.from({ length: count }, (_, i) => words[i * layout.words + member]);
}

const wordsOf = (key: number): number[] => [key % 2 ** 32, Math.floor(key / 2 ** 32)];

async function sortOnGpu(world: World, keys: number[]): Promise<number[]> {
  const { device, buffers, dispatcher } = gpuBackendOf(world).channel;
  for (const dimension of ["colliders", "contacts"] as const) buffers.grow(dimension, keys.length);
  const plan = Words.allocate(PLAN.words).u32;
  plan[PLAN.sortCount] = keys.length;
  const items = Words.allocate(keys.length * ITEM.words).u32;
  keys.forEach((key, i) => {
    items.set(wordsOf(key), i * ITEM.words + ITEM.low);
    items[i * ITEM.words + ITEM.collider] = i;
  });
  device.queue.writeBuffer(buffers.get("plan"), 0, plan);
  device.queue.writeBuffer(buffers.get("sortItems"), 0, items);
  dispatcher.stage("sort");
  encodeSort(dispatcher, keys.length);
  dispatcher.submit();
  return column((await readWorldBuffer(world, "sortItems")).u32, ITEM, ITEM.collider, keys.length);
}

/** The CPU's sort and tree over given boxes, which may be of more slots than are in use. With nothing awake, it has one part. */
function buildOnCpu(model: Model, boxes: Float64Array): Tree {
  const colliders = new Table(ColliderField.Stride);
  while (colliders.slotCount < boxes.length / BoxField.Stride) colliders.allocate();
  colliders.rows.set(model.colliders.rows.subarray(0, model.colliders.slotCount * ColliderField.Stride));
  const plan = new StepPlan();
  plan.describe(model);
  const tree = new Tree({ colliders, activity: new Activity() });
  tree.build(boxes, plan);
  return tree;
}

/** The CPU's pair search over given boxes, all of them taken as new. */
function pairsOnCpu(model: Model, boxes: Float64Array): string[] {
  const bounds = new Bounds();
  bounds.begin(model);
  for (let slot = 0; slot < model.colliders.slotCount; slot++) bounds.fit(model, slot, true);
  bounds.boxes.set(boxes);
  bounds.formerBoxes.fill(NaN);
  const list = new PairList();
  findPairs(model, bounds, buildOnCpu(model, boxes), list, new Wasm());
  const colliderAt = (index: number, field: PairField): number => list.pairs[index * PairField.Stride + field];
  return Array.from({ length: list.count }, (_, i) =>
    keyOf({ colliderA: colliderAt(i, PairField.ColliderA), colliderB: colliderAt(i, PairField.ColliderB) }),
  ).sort();
}

/** Tries every pair of fixtures, by the filter rules as the manual states them. */
function pairsByBruteForce(world: World, boxes: Float64Array): string[] {
  const registry = WorldHandle.registryOf(world, "world");
  const field = (slot: number, name: ColliderField): number => registry.fixtures.colliders.get(slot, name);
  const live = Array.from({ length: registry.model.colliders.slotCount }, (_, slot) => slot).flatMap((slot) => {
    if (field(slot, ColliderField.VertexCount) === 0) return [];
    const { body, filter } = registry.fixture(field(slot, ColliderField.Fixture));
    if (!body.enabled) return [];
    const rank = field(slot, ColliderField.Rank);
    const [minX, minY, maxX, maxY] = boxes.subarray(slot * BoxField.Stride, (slot + 1) * BoxField.Stride);
    return [{ slot, body, isDynamic: body.type === "dynamic", rank, minX, minY, maxX, maxY, ...filter }];
  });
  const keys = [];
  for (const a of live) {
    for (const b of live) {
      if (a.rank <= b.rank || a.minX > b.maxX || b.minX > a.maxX || a.minY > b.maxY || b.minY > a.maxY) continue;
      const isGrouped = a.group !== 0 && a.group === b.group;
      const passes = isGrouped ? a.group > 0 : (a.category & b.mask) !== 0 && (b.category & a.mask) !== 0;
      if (passes && a.body !== b.body && (a.isDynamic || b.isDynamic))
        keys.push(keyOf({ colliderA: a.slot, colliderB: b.slot }));
    }
  }
  return keys.sort();
}

/** One of each edit that the broad phase has to notice. */
function disturb(world: World, seed: number): void {
  const random = seededRandom(seed);
  const bodies = [...world.bodies];
  const pick = () => bodies.splice(Math.floor(random(0, bodies.length)), 1)[0];
  pick().destroy();
  pick().enabled = false;
  pick().scale(1.5, 0.75);
  if (random() < 0.3) world.shiftOrigin({ x: 3.5, y: -2 });
  pick().fixtures[0]?.destroy();
  pick().position = { x: random(-10, 10), y: random(-10, 10) };
  pick().type = random() < 0.5 ? "static" : "dynamic";
  for (const fixture of pick().fixtures) fixture.filter = { mask: random() < 0.5 ? 0 : -1 };
  if (random() < 0.5) addRandomBody(world, random, { x: 0, y: 0 }, 10);
}

export const BROAD_PHASE_CHECKS: Check[] = [
  {
    name: "the radix sort equals its twin and a stable comparison sort",
    run: (device) =>
      withGpuWorld({ device }, async (world) => {
        const random = seededRandom(1);
        const digits = (bits: number, mask: number): number => (random(0, 2 ** bits) & mask) >>> 0;
        for (const count of [1, 2, 255, 256, 257, 2048, 2049, 20_000, 150_001]) {
          for (const mask of count > 20_000 ? [-1] : [-1, 0x81000003, 0]) {
            const keys = Array.from({ length: count }, () => digits(KEY_BITS - 32, mask) * 2 ** 32 + digits(32, mask));
            const expected = keys.map((_, i) => i).sort((a, b) => keys[a] - keys[b]);
            const twin = new RadixSort();
            twin.reserve(count);
            twin.keys.set(keys.flatMap(wordsOf));
            twin.sort(count);
            assert.deepEqual([...twin.order.subarray(0, count)], expected);
            assert.deepEqual(await sortOnGpu(world, keys), expected);
          }
        }
      }),
  },
  {
    name: "boxes equal their twins, and keys and tree equal theirs exactly",
    async run(device) {
      for (const count of [1, 2, 17, 3000]) {
        const build = (world: World): void => {
          // With a kinematic body, the step would leave the tree swept.
          for (const body of addJumble(world, count, count)) if (body.type === "kinematic") body.type = "dynamic";
          // Equal keys, which only their places tell apart.
          world.createBodies({ positions: new Float32Array(2 * (count >> 4)), shape: circle(0.1), type: "static" });
        };
        await withTwins(device, build, async (gpu, cpu) => {
          await stepAll(1, gpu, cpu);
          const boxes = await probeBoxes(gpu);
          assertClose(boxes, await probeBoxes(cpu), 1e-4, "boxes");

          // The device's tree has spare leaves, with empty boxes.
          const leaves = gpuBackendOf(gpu).channel.dispatcher.workload.tree.leafCount;
          const empty = (i: number): number => Math.fround(i % BoxField.Stride < 2 ? 3e38 : -3e38);
          const padded = Float64Array.from({ length: leaves * BoxField.Stride }, (_, i) => boxes.at(i) ?? empty(i));
          const tree = buildOnCpu(modelOf(gpu), padded);
          const { u32: items } = await readWorldBuffer(gpu, "sortItems");
          for (const word of [0, 1]) {
            assert.deepEqual(
              column(items, ITEM, ITEM.low + word, leaves),
              column(tree.sorter.keys, { words: 2 }, word, leaves),
            );
          }
          const nodes = await readWorldBuffer(gpu, "nodes");
          // The last branch is not used, and the tree escapes to the busy part, which is empty.
          const used = (_: number, node: number): boolean => node !== 2 * leaves - 2;
          const twins = Array.from({ length: 2 * leaves }, (_, node) => node).filter(used);
          const onGpu = (words: ArrayLike<number>, member: number) =>
            column(words, NODE, member, 2 * leaves).filter(used);
          const escapes = twins.map((node) => (tree.escape[node] === NO_NODE ? 2 * leaves : tree.escape[node]));
          assert.deepEqual(
            onGpu(nodes.i32, NODE.child),
            twins.map((node) => tree.child[node]),
          );
          assert.deepEqual(onGpu(nodes.i32, NODE.escape), escapes);
          for (let side = 0; side < 4; side++) {
            const expected = twins.map((node) => tree.boxes[node * BoxField.Stride + side]);
            assert.deepEqual(onGpu(nodes.f32, NODE.box + side), expected);
          }
        });
      }
    },
  },
  {
    name: "the pair set equals its twin and brute force, step after step and edit after edit",
    async run(device) {
      for (const seed of [1, 2]) {
        const build = (world: World): void => {
          addJumble(world, seed, 500);
          // Far enough to need the high word of the key.
          addJumble(world, seed + 10, 20, { x: 65_536, y: -1e6 });
        };
        await withTwins(device, build, async (gpu, cpu) => {
          for (let step = 0; step < 20; step++) {
            for (const world of [gpu, cpu]) {
              if (step % 3 === 2) disturb(world, step);
              await stepAll(1, world);
              const boxes = await probeBoxes(world);
              const found = (await probePairs(world)).map(keyOf).sort();
              assert.ok(found.length > 500, "the scene is crowded");
              assert.deepEqual(found, pairsByBruteForce(world, boxes), `${world.backend}, step ${step}`);
              if (world === gpu) assert.deepEqual(found, pairsOnCpu(modelOf(gpu), boxes));
            }
          }
        });
      }
    },
  },
];
