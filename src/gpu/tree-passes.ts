import { KEY_BITS, RADIX_BITS, SPACED_KEY_BITS } from "../../model/constants.ts";
import {
  FIRST_LISTING,
  FULL_LISTING,
  LATER_LISTING,
  LEAF_BLOCK,
  LEAF_GROUP,
  OF_GROUPS,
  PYRAMID_FAN,
  QUERY_LISTING,
  SCAN_TILE,
  SORT_BLOCK,
} from "../../shaders/constants.ts";
import type { Dispatcher } from "./dispatcher.ts";
import type { DevicePlan } from "./plan.ts";

/** Brings the tree up to date with where the colliders are. For a query, that changes nothing that a step depends on. */
export function encodeTree(run: Dispatcher, plan: DevicePlan, isForQuery = false): void {
  const { tree, leaves } = run.workload;
  const { sortCount } = tree;
  run.stage("bounds");
  encodeListing(run, isForQuery ? QUERY_LISTING : FIRST_LISTING, plan);
  if (sortCount > 0 || !isForQuery) run.each("bounds", leaves, Number(isForQuery));
  if (sortCount > 0) {
    run.stage("sort");
    if (!tree.listsAll) run.each("findMigrants", leaves);
    run.each("sortKeys", sortCount);
    encodeSort(run, sortCount, plan.step.hasSpaces ? SPACED_KEY_BITS : KEY_BITS);
    run.each("link", sortCount);
    encodeListing(run, LATER_LISTING);
  }
  run.stage("refit");
  run.each("fitLeaves", leaves, Number(isForQuery));
  if (isForQuery) run.each("followColliders", leaves);
  encodePyramid(run);
  run.each("fitBranches", leaves);
  if (!isForQuery) encodeListing(run, FULL_LISTING);
}

/** Adds to the lists of blocks of leaves. With a plan, it first marks what has changed as due. */
export function encodeListing(run: Dispatcher, listing: number, plan?: DevicePlan): void {
  const { tree, leaves, due } = run.workload;
  if (tree.listsAll) return;
  if (plan) run.each("markBlocks", due / 8 + plan.step.addedCount / 32 + 1, listing);
  run.each("listBlocks", tree.leafCount / LEAF_GROUP, OF_GROUPS + listing);
  run.each("listBlocks", Math.min(leaves / 8, tree.leafCount / LEAF_BLOCK), listing);
}

/** Sorts `sortItems` by key, stably. The number of digits is even, so the items end in the buffer they began in. */
export function encodeSort(run: Dispatcher, count: number, keyBits = KEY_BITS): void {
  const blocks = Math.ceil(count / SORT_BLOCK);
  const tiles = Math.ceil((blocks << RADIX_BITS) / SCAN_TILE);
  for (let digit = 0; digit < keyBits / RADIX_BITS; digit++) {
    run.groups("rank", blocks, digit);
    // The last tile's total is never read.
    run.groups("reduce", tiles - 1);
    run.groups("scan", tiles);
    run.each("scatter", count, digit);
    run.flipped = !run.flipped;
  }
}

/** Fits the tree around each collider's path. `paths` is COMING_PATHS or one of the others. */
export function encodeSweptRefit(run: Dispatcher, paths: number): void {
  run.each("sweepLeaves", run.workload.leaves, paths);
  encodePyramid(run);
  run.each("fitBranches", run.workload.leaves, paths);
}

function encodePyramid(run: Dispatcher): void {
  const { tree, leaves, sharedItems } = run.workload;
  for (let level = 0, size = tree.leafCount; level < tree.pyramidHeight; level++) {
    size = Math.ceil(size / PYRAMID_FAN);
    const isListed = level < 2 && !tree.listsAll;
    if (!isListed && size <= sharedItems) return run.groups("raiseTop", 1, level);
    run.each("raisePyramid", isListed ? leaves / PYRAMID_FAN ** (level + 1) : size, level);
  }
}
