// What must hold of the engines' own structures after any step. Tests switch these checks on, and no build has them.

import assert from "node:assert/strict";
import type { World } from "scree2d";
import { PairField } from "../cpu-reference/broad-phase/pair-list.ts";
import { isLeaf } from "../cpu-reference/broad-phase/tree.ts";
import { BodyField } from "../model/body-columns.ts";
import { ColliderField } from "../model/collider-columns.ts";
import { COLOR_COUNT, DORMANT, MOVABLE_A, MOVABLE_B } from "../model/constants.ts";
import { JointField } from "../model/joint-columns.ts";
import type { Model } from "../model/model.ts";
import type { Table } from "../model/table.ts";
import structs from "../shaders/broad-phase/find-pairs.wgsl?structs";
import { layoutOf } from "../src/gpu/layout.ts";
import { STATUS } from "../src/gpu/read-back.ts";
import { WorldHandle } from "../src/world/world.ts";
import { broadPhaseOf, modelOf, readWorldBuffer } from "./probe.ts";

const NODE = layoutOf(structs, "Node", ["box", "child", "escape"]);
const PAIR = layoutOf(structs, "Pair", ["colliderA", "colliderB", "bodyA", "bodyB", "flags", "color"]);
const CPU_PAIR = {
  words: PairField.Stride,
  colliderA: PairField.ColliderA,
  colliderB: PairField.ColliderB,
  bodyA: PairField.BodyA,
  bodyB: PairField.BodyB,
  flags: PairField.Flags,
  color: PairField.Color,
};

/** A tree of either back end. A link to no node is -1. */
interface TreeView {
  readonly colliderCount: number;
  readonly nodeCount: number;
  readonly root: number;
  isLeaf(node: number): boolean;
  /** False for a leaf that its collider has left behind. */
  isInUse(leaf: number): boolean;
  child(node: number): number;
  escape(node: number): number;
  /** Side 0 to 3: the least x and y, and the greatest. */
  bound(node: number, side: number): number;
}

/** A walk meets each collider once, and a branch's box holds those of its two children. */
function assertTree(tree: TreeView): void {
  const isMet = new Uint8Array(tree.colliderCount);
  let visits = 0;
  for (let node = tree.root; node !== -1;) {
    assert.ok(++visits <= tree.nodeCount, "tree: a walk does not end");
    const child = tree.child(node);
    // The root of an empty part.
    if (child === -1 && !tree.isLeaf(node)) break;
    if (tree.isLeaf(node)) {
      if (child < tree.colliderCount && tree.isInUse(node))
        assert.ok(isMet[child]++ === 0, "tree: a collider has two leaves");
      else assert.ok(tree.bound(node, 0) > tree.bound(node, 2), "tree: a leaf that was left behind has a box");
      node = tree.escape(node);
      continue;
    }
    const sibling = tree.escape(child);
    assert.ok(tree.escape(sibling) === tree.escape(node), "tree: a right child escapes elsewhere than its parent");
    for (let side = 0; side < 4; side++) {
      const union = (side < 2 ? Math.min : Math.max)(tree.bound(child, side), tree.bound(sibling, side));
      assert.ok(side < 2 ? tree.bound(node, side) <= union : tree.bound(node, side) >= union, "tree: a box sticks out");
    }
    node = child;
  }
  assert.ok(!isMet.includes(0), "tree: a collider has no leaf");
}

/** Two colliders have one pair at most, and the contacts that a colour solves share no body that they move. */
function assertPairs(pairs: Int32Array, count: number, layout: typeof PAIR): void {
  const [keys, held] = [new Set<number>(), new Set<number>()];
  const isNew = (set: Set<number>, key: number): boolean => set.size < set.add(key).size;
  for (let at = 0; at < count * layout.words; at += layout.words) {
    const [a, b] = [pairs[at + layout.colliderA], pairs[at + layout.colliderB]];
    const [bodyA, bodyB] = [pairs[at + layout.bodyA], pairs[at + layout.bodyB]];
    const [flags, color] = [pairs[at + layout.flags], pairs[at + layout.color]];
    if (bodyA === -1) continue;
    assert.ok(bodyA !== bodyB, "pairs: a body is paired with itself");
    assert.ok(isNew(keys, Math.min(a, b) * 2 ** 26 + Math.max(a, b)), "pairs: two colliders are paired twice");
    if (color >= COLOR_COUNT || flags & DORMANT) continue;
    assert.ok(!(flags & MOVABLE_A) || isNew(held, bodyA * COLOR_COUNT + color), "colours: one holds a body twice");
    assert.ok(!(flags & MOVABLE_B) || isNew(held, bodyB * COLOR_COUNT + color), "colours: one holds a body twice");
  }
}

/** The free slots are those whose `field` is zero, each once. */
function assertSlots(name: string, { rows, stride, slotCount, freeSlots }: Table, field: number): void {
  const frees = new Uint8Array(slotCount);
  for (const slot of freeSlots) assert.ok(frees[slot]++ === 0, `${name}: a slot is free twice`);
  for (let slot = 0; slot < slotCount; slot++)
    assert.ok(frees[slot] === Number(rows[slot * stride + field] === 0), `${name}: a slot is lost, or free and in use`);
}

function assertModel({ bodies, colliders, joints }: Model): void {
  assertSlots("bodies", bodies, BodyField.Id);
  assertSlots("colliders", colliders, ColliderField.VertexCount);
  assertSlots("joints", joints, JointField.Id);
  for (let slot = 0; slot < colliders.slotCount; slot++) {
    if (colliders.rows[slot * ColliderField.Stride + ColliderField.VertexCount] === 0) continue;
    const body = colliders.rows[slot * ColliderField.Stride + ColliderField.Body];
    assert.ok(bodies.rows[body * BodyField.Stride + BodyField.Id] > 0, "colliders: one has outlived its body");
  }
}

function assertCpuInvariants(world: World): void {
  const { tree, list } = broadPhaseOf(world);
  assertModel(modelOf(world));
  assertTree({
    colliderCount: modelOf(world).colliders.slotCount,
    nodeCount: tree.child.length,
    root: tree.root,
    isLeaf,
    isInUse: (leaf) => tree.leafOf[tree.child[leaf]] === leaf,
    child: (node) => tree.child[node],
    escape: (node) => tree.escape[node],
    bound: (node, side) => tree.boxes[4 * node + side],
  });
  assertPairs(list.pairs, list.count, CPU_PAIR);
}

/** The world has stepped and synced, and nothing has been created since. */
export async function assertInvariants(world: World): Promise<void> {
  if (world.backend === "cpu") return assertCpuInvariants(world);
  const model = modelOf(world);
  const names = ["status", "nodes", "pairs"] as const;
  const [status, nodes, pairs] = await Promise.all(names.map((name) => readWorldBuffer(world, name)));
  assertModel(model);
  const colliderCount = model.colliders.slotCount;
  assertTree({
    colliderCount,
    nodeCount: nodes.i32.length / NODE.words,
    root: 0,
    isLeaf,
    isInUse: (leaf) => nodes.i32[leaf * NODE.words + NODE.child] >= 0,
    child: (node) => nodes.i32[node * NODE.words + NODE.child],
    escape: (node) => nodes.i32[node * NODE.words + NODE.escape],
    bound: (node, side) => nodes.f32[node * NODE.words + NODE.box + side],
  });
  assertPairs(pairs.i32, status.u32[STATUS.pairCount], PAIR);
}

/** Has a CPU world checked as it steps: a small one after every step, and one of n colliders after every n / 32. */
export function watchInvariants(world: World): void {
  const { model, backend } = WorldHandle.registryOf(world, "world");
  if (backend.kind !== "cpu") return;
  const step = backend.engine.step.bind(backend.engine);
  backend.engine.step = (plan) => {
    const isTaken = step(plan);
    if (isTaken && model.tick % Math.ceil(model.colliders.slotCount / 32) === 0) assertCpuInvariants(world);
    return isTaken;
  };
}

/** Takes the checks off a world that is meant to be unsound. */
export function unwatchInvariants(world: World): void {
  const { backend } = WorldHandle.registryOf(world, "world");
  if (backend.kind === "cpu") Reflect.deleteProperty(backend.engine, "step");
}
