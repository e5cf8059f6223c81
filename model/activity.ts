import { BitSet } from "./bit-set.ts";
import { AWAKE, INERT, LABEL_LIMIT, RESTING } from "./constants.ts";
import { withRoom } from "./math/grow.ts";
import { SlotLists } from "./slot-lists.ts";

export const isAwake = (island: number): boolean => island === AWAKE || island === RESTING;
/** The label of an island that fell asleep with `root` as its chosen body. */
export const islandOfRoot = (root: number): number => 2 * root;
/** The label of a body put to sleep by itself. For a static body, its wake flag says that it was moved. */
export const islandOfOne = (slot: number): number => 2 * slot + 1;

/**
 * Which bodies are awake. A sleeping body bears its island's label, and the island wakes as one in
 * the step whose tick is on its wake flag. A label is free again by then, so no two islands share one.
 */
export class Activity {
  /** For each body: AWAKE, RESTING, INERT, GONE or a label. */
  islands = new Int32Array(0);
  /** For each label; and the labels that have been flagged since the CPU engine last woke islands. */
  wakeFlags = new Float64Array(0);
  readonly flagged = new BitSet();
  /** The bodies that bear each label. */
  readonly sleepers = new SlotLists();
  /** For each body, the tick after it was last edited or fell asleep. Its boxes need a look then. */
  changedAt = new Float64Array(0);
  /** For each body, 1 if it was asleep when the last step that it was enabled for ended. */
  wasAsleep = new Uint8Array(0);
  /** For each body, 1 if it is GONE because a kernel has destroyed it. */
  isDoomed = new Uint8Array(0);
  sleepingCount = 0;
  /** Goes up whenever an island or a joint changes. Until then, and until an edit, the CPU engine keeps its lists of what takes part. */
  revision = 0;
  /** The revision of `simulated` and `moving` as they are listed. */
  listedAt = -1;
  /** The CPU engine lists those that take part in a step, and their colliders. */
  readonly simulated = new BitSet();
  readonly moving = new BitSet();
  readonly resting = new BitSet();
  /** The bodies that are not INERT. */
  readonly movable = new BitSet();
  /** Those that have changed, or ceased to be simulated, since the CPU engine last began a step. It lists them then. */
  readonly changed = new BitSet();
  /** The bodies that may have moved since the queries' tree was fitted. That tree takes out those that can move no more. */
  readonly stirred = new BitSet();
  /** On a GPU world: adds to `stirred` the sleepers that the latest read-back has moved. Only a query needs that. */
  findMovedSleepers: (() => void) | undefined;

  reserve(bodyCount: number): void {
    const known = this.islands.length;
    if (bodyCount <= known) return;
    this.islands = withRoom(this.islands, bodyCount).fill(INERT, known);
    this.wakeFlags = withRoom(this.wakeFlags, 2 * this.islands.length);
    this.changedAt = withRoom(this.changedAt, this.islands.length);
    this.wasAsleep = withRoom(this.wasAsleep, this.islands.length);
    this.isDoomed = withRoom(this.isDoomed, this.islands.length);
  }

  /** To be called for a body whose state is put back too, even if its island is the same. */
  set(slot: number, island: number): void {
    this.stirred.add(slot);
    const former = this.islands[slot];
    if (former === island) return;
    this.revision++;
    if (island === AWAKE) this.simulated.add(slot);
    if (former === AWAKE) {
      this.simulated.delete(slot);
      this.changed.add(slot);
    }
    if (island === INERT) this.movable.delete(slot);
    if (former === INERT) this.movable.add(slot);
    if (island === RESTING) this.resting.add(slot);
    if (former === RESTING) this.resting.delete(slot);
    if (former < LABEL_LIMIT) this.sleepers.remove(slot, former);
    if (island < LABEL_LIMIT) this.sleepers.add(slot, island);
    this.sleepingCount += Number(island < LABEL_LIMIT) - Number(former < LABEL_LIMIT);
    this.islands[slot] = island;
  }

  setWakeFlag(island: number, tick: number): void {
    this.wakeFlags[island] = tick;
    this.flagged.add(island);
  }

  noteChange(slot: number, tick: number): void {
    this.changedAt[slot] = tick;
    this.changed.add(slot);
    this.stirred.add(slot);
  }
}
