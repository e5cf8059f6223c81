import type { StepPlan } from "../../model/step-plan.ts";
import { LEAF_BLOCK, PYRAMID_FAN, PYRAMID_TOP, STEPS_PER_SORT } from "../../shaders/constants.ts";
import { leafCapacityFor, roundUp } from "./buffer-table.ts";
import type { Status } from "./read-back.ts";

/** A part of the tree is sorted if its boxes have moved this many times each since it last was... */
const WORN_SHARE = 1 / 4;
/** ...or if so many new colliders have taken spare leaves, which lie in no order. */
const SPARE_LEAVES = 2 * LEAF_BLOCK;
/** The whole is sorted once the busy part's sorts have cost this many times as much. */
const WASTE_PER_SORT = 4;

/** What of a `DevicePlan` decides how much work it is. */
export interface Sizes {
  readonly bodyCount: number;
  readonly colliderCount: number;
  readonly step: Omit<StepPlan, "update" | "describe">;
}

/** How the tree's leaves lie in one step or query, and which of them that works on. It decides nothing but speed. */
export interface TreePlan {
  /** Whether it takes all leaves, and so has no need to list them. */
  readonly listsAll: boolean;
  /** The quiet part has the first so many leaves, and the busy part the rest. Each has whole blocks. */
  readonly quietCount: number;
  readonly leafCount: number;
  readonly formerLeafCount: number;
  /** The last so many are sorted: none, the busy part or all. */
  readonly sortCount: number;
  /** The slots of colliders that get their first leaves in that sort. */
  readonly firstNewSlot: number;
  readonly newSlotCount: number;
  readonly leafCapacity: number;
  readonly pyramidHeight: number;
}

/** The plan of a tree whose first `slots` are all sorted. */
export function wholeSort(slots: number, colliderCapacity: number): TreePlan {
  const count = roundUp(Math.max(1, Math.min(slots, colliderCapacity)), LEAF_BLOCK);
  const leafCapacity = leafCapacityFor(colliderCapacity);
  let pyramidHeight = 2;
  for (let room = leafCapacity / LEAF_BLOCK; room > PYRAMID_TOP; room = Math.ceil(room / PYRAMID_FAN)) pyramidHeight++;
  const counts = { quietCount: count, leafCount: count, sortCount: count, newSlotCount: count };
  return { ...counts, listsAll: true, formerLeafCount: 0, firstNewSlot: 0, leafCapacity, pyramidHeight };
}

/**
 * Decides when to sort. A whole sort puts every collider in the quiet part. Those that are added or move from then on go to
 * the busy part, which is sorted by itself.
 */
export class TreePlanner {
  /** Undefined if the device may not have carried it out. */
  last: TreePlan | undefined;
  private addedCount = 0;
  private waste = 0;
  private movesAtSort = 0;
  private straysAtSort = 0;

  /** `status` is the latest that has come back, and `known` the same if it is recent. */
  next(plan: Sizes, capacity: number, listsAll: boolean, status?: Status, known?: Status): TreePlan {
    const { step, colliderCount } = plan;
    const { last } = this;
    const whole = wholeSort(colliderCount + SPARE_LEAVES / 2, capacity);
    if (last?.leafCapacity !== whole.leafCapacity || step.isShifted) return this.noteSort(whole, status);

    const { leafCount, quietCount } = last;
    const firstNewSlot = last.firstNewSlot + last.newSlotCount;
    const same = { ...last, listsAll, formerLeafCount: leafCount, sortCount: 0, firstNewSlot, newSlotCount: 0 };
    const wearing = listsAll ? leafCount : Math.max(leafCount - quietCount, LEAF_BLOCK);
    const isWorn = !known || (known.moveCount - this.movesAtSort) >>> 0 >= WORN_SHARE * wearing;
    this.addedCount += step.addedCount;
    const isCrowded = colliderCount > firstNewSlot || this.addedCount > (step.hasSpaces ? 0 : SPARE_LEAVES);
    if (!isCrowded && !(isWorn && step.tick % STEPS_PER_SORT === 0 && step.substep > 0)) return (this.last = same);

    const newSlotCount = Math.max(0, whole.leafCount - firstNewSlot);
    // A box that strays has moved about once a step.
    const strays = ((status?.strayCount ?? this.straysAtSort) - this.straysAtSort) >>> 0;
    const grown = leafCount + newSlotCount + roundUp(Math.floor(strays / STEPS_PER_SORT), LEAF_BLOCK);
    this.waste += grown - quietCount;
    if (listsAll || grown > whole.leafCapacity || this.waste > WASTE_PER_SORT * quietCount || grown > 2 * quietCount)
      return this.noteSort(whole, status);
    return this.noteSort({ ...same, leafCount: grown, sortCount: grown - quietCount, newSlotCount }, status);
  }

  private noteSort(tree: TreePlan, status: Status | undefined): TreePlan {
    this.movesAtSort = status?.moveCount ?? 0;
    this.straysAtSort = status?.strayCount ?? 0;
    this.addedCount = 0;
    if (tree.listsAll) this.waste = 0;
    return (this.last = tree);
  }
}
