import { OVERFLOW } from "../../model/constants.ts";
import type { Dispatcher } from "./dispatcher.ts";
import type { DevicePlan } from "./plan.ts";
import type { Status } from "./read-back.ts";

/** A status says something of the step being submitted if it is of one at most so many before. */
const MAX_AGE = 32;
/** A dispatch has this many times the threads that it last needed, and at least this share of what it may need. */
const HEADROOM = 1.25;
const LEAST_SHARE = 1 / 32;
/** One workgroup takes passes of so many items in turn faster than a dispatch for each would... */
const FEW_ITEMS = 4096;
/** ...and is given them in a world of up to so many colliders. In a larger one, a wrong guess would stall the device. */
const MAX_GUESSED_WORLD = 1 << 18;
/** The tree is sorted at this interval, if its boxes have moved this many times each since it last was. */
const STEPS_PER_SORT = 8;
const WORN_SHARE = 1 / 4;

const spreading = new WeakSet<Dispatcher>();

/** Has a world give each pass a dispatch of its own, as only a vast one would. That changes nothing but speed. */
export const spreadPasses = (run: Dispatcher): void => void spreading.add(run);

/** Whether passes that are expected to have few items may share one workgroup. */
export const sharesPasses = (run: Dispatcher): boolean => !spreading.has(run);

/** Whether a pass of so many items shares one. */
export const isShared = (run: Dispatcher, items: number): boolean => items <= FEW_ITEMS && sharesPasses(run);

/** How much work a step is expected to be. Kernels read their true counts on the device, so it decides nothing but speed. */
export interface Workload {
  readonly pairs: number;
  readonly contacts: number;
  readonly awake: number;
  /** Of each colour, and then the overflow constraints. */
  readonly colors: readonly number[];
  readonly hasFewBids: boolean;
  /** Whether the last colour and the overflow constraints are few. */
  readonly hasShortTail: boolean;
  readonly sorts: boolean;
}

/** Expects each step to be like the last one whose status has come back. With none that is recent, it expects the most. */
export class Forecast {
  private status: Status | undefined;
  private movesAtSort = 0;

  learn(status: Status): void {
    this.status = status;
  }

  workloadOf({ bodyCount: bodies, colliderCount: colliders, step }: DevicePlan): Workload {
    const { status } = this;
    const isRecent = status && step.tick - status.ranAt <= MAX_AGE && !step.wakesAll && !step.isBulk;
    const known = isRecent ? status : undefined;
    const threads = (count: number | undefined, most: number): number =>
      count === undefined ? most : Math.max(HEADROOM * count, LEAST_SHARE * most);
    const isFew = (count: number | undefined): boolean =>
      colliders <= FEW_ITEMS / 2 || (count !== undefined && count <= FEW_ITEMS && colliders <= MAX_GUESSED_WORLD);
    const isWorn = !known || (known.moveCount - this.movesAtSort) >>> 0 >= WORN_SHARE * colliders;
    const sorts = step.needsNewTree || (isWorn && step.tick % STEPS_PER_SORT === 0);
    if (sorts) this.movesAtSort = status?.moveCount ?? 0;
    const pairs = Math.max(status?.pairCount ?? 0, 2 * colliders);
    return {
      pairs,
      contacts: threads(known?.manifoldCount, pairs),
      awake: threads(known?.awakeCount, bodies),
      // A colour's contacts share no dynamic body, and most have two.
      colors: Array.from({ length: OVERFLOW + 1 }, (_, color) => threads(known?.colorCounts[color], bodies / 2)),
      hasFewBids: isFew(known?.waitingCount),
      hasShortTail: isFew(known && known.colorCounts[OVERFLOW - 1] + known.colorCounts[OVERFLOW]),
      sorts,
    };
  }
}
