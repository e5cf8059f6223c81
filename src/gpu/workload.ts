import { OVERFLOW } from "../../model/constants.ts";
import { WIDE_GROUP } from "../../shaders/constants.ts";
import type { Status } from "./read-back.ts";
import { type Sizes, type TreePlan, TreePlanner } from "./tree-plan.ts";

/** A status says something of the step being submitted if it is of one at most so many before. */
const MAX_AGE = 32;
/** A dispatch has this many times the threads that it last needed, and at least this share of what it may need... */
const HEADROOM = 1.25;
const LEAST_SHARE = 1 / 32;
/** ...or so many, which fill a laptop's GPU. */
const LEAST_THREADS = 1 << 14;
/** One workgroup takes passes of so many items in turn faster than a dispatch for each would... */
const FEW_ITEMS = 4096;
/** ...and is given them in a world of up to so many colliders. In a larger one, a wrong guess would stall the device. */
const MAX_GUESSED_WORLD = 1 << 18;
/** A step lists its leaves unless the last one had more bodies to look at than this share of the colliders. */
const LISTED_SHARE = 1 / 2;

/** How much work a step is expected to be. Kernels read their true counts on the device, so it decides nothing but speed. */
export interface Workload {
  readonly tree: TreePlan;
  /** Whether the device may not be as the last step should have left it, or much is new. */
  readonly isFresh: boolean;
  /** These four are those that it lists. */
  readonly leaves: number;
  readonly pairs: number;
  readonly contacts: number;
  readonly due: number;
  /** Of each colour, and then the overflow constraints. */
  readonly colors: readonly number[];
  /** So many items may share one workgroup. */
  readonly sharedItems: number;
  readonly hasFewBids: boolean;
  /** If so, one dispatch of so many workgroups solves the last colour and the overflow constraints. */
  readonly hasFewOverflows: boolean;
  readonly tailGroups: number;
}

/** Expects each step to be like the last one whose status has come back. With none that is recent, it expects the most. */
export class Forecast {
  /** Has a world give each pass a dispatch of its own, and list its leaves, as only a vast one would. That changes nothing but speed. */
  spreads = false;
  private status: Status | undefined;
  private stepsSinceStatus = 0;
  private readonly planner = new TreePlanner();
  /** What the last step listened for; or undefined if the device may not be as the work so far should have left it. */
  private reports: number | undefined;

  learn(status: Status): void {
    this.status = status;
    this.stepsSinceStatus = 0;
  }

  /** For after a halt or a restore. The tree is sorted whole, and the next step looks at everything. */
  startAfresh(): void {
    this.planner.last = this.reports = undefined;
  }

  /** For a step or a query, which must then be submitted. With a `tree`, that is not planned. */
  workloadOf(plan: Sizes, colliderCapacity: number, tree?: TreePlan): Workload {
    const { status } = this;
    const { bodyCount: bodies, colliderCount: colliders, step } = plan;
    const isStep = step.substep > 0;
    const isNew = step.thawsAll || step.isBulk || this.reports === undefined;
    this.stepsSinceStatus += Number(isStep);
    // The steps that an idle world passes over do not age its status.
    const age = status && (status.idleAt === status.ranAt ? this.stepsSinceStatus : step.tick - status.ranAt);
    const known = age! <= MAX_AGE && !isNew ? status : undefined;
    const isBusy = colliders <= FEW_ITEMS || !status || status.dueCount > LISTED_SHARE * colliders;
    const listsAll =
      isNew || (isStep && (step.reports !== this.reports || step.restartsTouches)) || (isBusy && !this.spreads);
    if (isStep && !tree) this.reports = step.reports;
    tree ??= this.planner.next(plan, colliderCapacity, listsAll, status, known);
    const threads = (count: number | undefined, most: number, least = LEAST_THREADS): number =>
      count === undefined ? most : Math.max(HEADROOM * count, Math.min(LEAST_SHARE * most, least));
    const isFew = (count: number | undefined): boolean =>
      !this.spreads &&
      (colliders <= FEW_ITEMS / 2 || (count !== undefined && count <= FEW_ITEMS && colliders <= MAX_GUESSED_WORLD));
    const pairs = Math.max(status?.pairCount ?? 0, 2 * colliders);
    return {
      tree,
      isFresh: isNew,
      leaves: tree.listsAll ? tree.leafCount : threads(known?.listedLeafCount, tree.leafCount) + tree.sortCount,
      pairs: tree.listsAll ? pairs : threads(known?.listedPairCount, pairs),
      contacts: threads(known?.manifoldCount, pairs),
      due: threads(known?.dueCount, bodies),
      // A colour's contacts share no dynamic body, and most have two. The last two lists are short even when all wake.
      colors: Array.from({ length: OVERFLOW + 1 }, (_, color) =>
        threads(known?.colorCounts[color], bodies / 2, color < OVERFLOW - 1 ? LEAST_THREADS : FEW_ITEMS / 2),
      ),
      sharedItems: this.spreads ? 0 : FEW_ITEMS,
      hasFewBids: isFew(known?.waitingCount),
      // Each of those holds back up to two contacts of the last colour.
      hasFewOverflows: isFew(known && 3 * known.colorCounts[OVERFLOW]),
      tailGroups: 1 + Math.floor((HEADROOM * (known?.colorCounts[OVERFLOW - 1] ?? 0)) / WIDE_GROUP),
    };
  }
}
