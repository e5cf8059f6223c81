import type { Buffers } from "./buffers.ts";
import type { Dispatcher } from "./dispatcher.ts";
import type { EditList } from "./edits.ts";
import type { Status } from "./read-back.ts";
import { StepOrder } from "./step-order.ts";
import { encodeStep } from "./step.ts";

/** What a dense pile needs, with some to spare. */
const PAIRS_PER_COLLIDER = 5;
const CONTACTS_PER_COLLIDER = 3.25;
/** Buffers grow once they are this full, so that an overflow is rare. */
const EARLY_GROWTH_LOAD = 0.9;
/** After an overflow, they are made this much larger than the step that overflowed needs. */
const OVERFLOW_HEADROOM = 1.5;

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
  private unconfirmed: (EditList | StepOrder)[] = [];
  private lastPairCount = 0;

  constructor(
    private readonly queue: GPUQueue,
    private readonly buffers: Buffers,
    private readonly dispatcher: Dispatcher,
  ) {}

  get isConfirmed(): boolean {
    return this.unconfirmed.length === 0;
  }

  /** Sets aside the room that so many colliders usually need. */
  expect(colliders: number): void {
    this.buffers.grow("pairs", PAIRS_PER_COLLIDER * colliders);
    this.buffers.grow("contacts", CONTACTS_PER_COLLIDER * colliders);
  }

  add(entry: EditList | StepOrder): void {
    this.unconfirmed.push(entry);
    this.length++;
    this.submit(entry);
  }

  /** Takes in a status that was read after the first `length` entries, and shows no halt. */
  confirm(status: Status, length: number): void {
    this.unconfirmed.splice(0, this.unconfirmed.length - (this.length - length));
    this.makeRoom(status, 1 / EARLY_GROWTH_LOAD);
  }

  /** Throws if the device's limits leave no room for the halted step. */
  recover(status: Status): void {
    this.buffers.assertFits("pairs", status.pairCount);
    this.buffers.assertFits("contacts", status.contactCount);
    this.makeRoom(status, OVERFLOW_HEADROOM);
    this.replays++;
    const halted = this.unconfirmed.findIndex((entry) => entry instanceof StepOrder && entry.tick === status.haltedAt);
    this.unconfirmed = this.unconfirmed.slice(halted);
    const statusBuffer = this.buffers.get("status");
    this.queue.writeBuffer(statusBuffer, 0, new Uint8Array(statusBuffer.size));
    for (const entry of this.unconfirmed) this.submit(entry);
  }

  private makeRoom({ pairCount, contactCount }: Status, headroom: number): void {
    this.lastPairCount = pairCount;
    this.buffers.grow("pairs", headroom * pairCount);
    this.buffers.grow("contacts", headroom * contactCount);
  }

  private submit(entry: EditList | StepOrder): void {
    const { dispatcher, buffers } = this;
    if (entry instanceof StepOrder) {
      entry.upload(this.queue, buffers);
      encodeStep(dispatcher, entry, Math.max(this.lastPairCount, 2 * entry.colliderCount));
    } else {
      buffers.grow("edits", entry.count);
      this.queue.writeBuffer(buffers.get(entry.buffer), 0, entry.data);
      dispatcher.stage("edits");
      dispatcher.each(entry.kernel, entry.count);
    }
    dispatcher.submit();
  }
}
