import type { Buffers } from "./buffers.ts";
import type { Dispatcher } from "./dispatcher.ts";
import { WORD_BYTES } from "./layout.ts";
import type { DevicePlan } from "./plan.ts";
import type { Status } from "./read-back.ts";
import { encodeStep } from "./step.ts";

/** What a dense pile needs, with some to spare. */
const PAIRS_PER_COLLIDER = 5;
const CONTACTS_PER_COLLIDER = 3.25;
/** Buffers grow once they are this full, so that an overflow is rare. */
const EARLY_GROWTH_LOAD = 0.9;
/** After an overflow, they are made this much larger than the step that overflowed needs. */
const OVERFLOW_HEADROOM = 1.5;

/** Something for the device to do, which may have to be submitted more than once. */
export interface Work {
  /** Only a step has one. */
  readonly tick?: number;
  submit(run: Dispatcher, buffers: Buffers): void;
}

/**
 * Submits edits and steps, and keeps them until the device is known to have run them.
 *
 * A step that finds a buffer too small halts before it changes anything, and the device then ignores
 * all later work. When a status shows that, the buffers grow and the journal is submitted again from
 * that step on. So an overflow costs time, and the result is the same to the bit.
 */
export class Journal {
  /** How many entries were ever submitted. */
  length = 0;
  /** How many replays there were. A halt seen by a read that began before the latest one is old news. */
  replays = 0;
  stepsSubmitted = 0;
  /** The ticks of the last step that could have woken something, and of the last known to have had nothing awake. */
  private stirredAt = 0;
  private idleAt = 0;
  private unconfirmed: Work[] = [];
  private lastPairCount = 0;

  constructor(
    private readonly buffers: Buffers,
    private readonly dispatcher: Dispatcher,
  ) {}

  get isConfirmed(): boolean {
    return this.unconfirmed.length === 0;
  }

  /** Once a step has found every body asleep, those after it would change nothing, until something stirs. */
  addStep(plan: DevicePlan, liveColliders: number): void {
    const { tick, hasEdits, wakesAll, fields } = plan.step;
    if (hasEdits || wakesAll || fields.some(({ wakes }) => wakes)) this.stirredAt = tick;
    if (this.idleAt > this.stirredAt) return;
    const isOdd = ++this.stepsSubmitted % 2 === 1;
    this.buffers.grow("pairs", PAIRS_PER_COLLIDER * liveColliders);
    this.buffers.grow("contacts", CONTACTS_PER_COLLIDER * liveColliders);
    this.add({
      tick,
      submit: (run, buffers) => {
        plan.upload(buffers);
        encodeStep(run, plan, Math.max(this.lastPairCount, 2 * plan.colliderCount), isOdd);
      },
    });
  }

  add(entry: Work): void {
    this.unconfirmed.push(entry);
    this.length++;
    this.submit(entry);
  }

  /** Takes in a status that was read after the first `length` entries, and shows no halt. */
  confirm(status: Status, length: number): void {
    this.unconfirmed.splice(0, this.unconfirmed.length - (this.length - length));
    this.idleAt = Math.max(this.idleAt, status.idleAt);
    this.makeRoom(status, 1 / EARLY_GROWTH_LOAD);
  }

  /** Throws if the device's limits leave no room for the halted step. */
  recover(status: Status): void {
    this.buffers.assertFits("pairs", status.pairCount);
    this.buffers.assertFits("contacts", status.constraintCount);
    this.makeRoom(status, OVERFLOW_HEADROOM);
    this.replays++;
    this.unconfirmed = this.unconfirmed.slice(this.unconfirmed.findIndex(({ tick }) => tick === status.haltedAt));
    this.buffers.write("status", new Uint32Array(this.buffers.get("status").size / WORD_BYTES));
    for (const entry of this.unconfirmed) this.submit(entry);
  }

  private makeRoom({ pairCount, constraintCount }: Status, headroom: number): void {
    this.lastPairCount = pairCount;
    this.buffers.grow("pairs", headroom * pairCount);
    this.buffers.grow("contacts", headroom * constraintCount);
  }

  private submit(work: Work): void {
    work.submit(this.dispatcher, this.buffers);
    this.dispatcher.submit();
  }
}
