import type { Buffers } from "./buffer-table.ts";
import type { Status } from "./read-back.ts";

/** The room that a world starts with: what a wall needs of pairs, and a pile of contacts, with some to spare. */
const PAIRS_PER_COLLIDER = 3.15;
const CONTACTS_PER_COLLIDER = 2.4;
/** Buffers grow once they are this full, or once a steady rise would fill them in so many steps. An overflow is then rare. */
const EARLY_GROWTH_LOAD = 0.95;
const FORESEEN_STEPS = 16;
/** After an overflow, they are made this much larger than the step that overflowed needs... */
const FIRST_HEADROOM = 1.07;
/** ...or this much, if there was another within so many steps, and so the world is crowding faster than they grow. */
const MOST_HEADROOM = 1.5;
const CROWDING_STEPS = 8;

const COUNTS = [
  ["pairs", "pairCount"],
  ["contacts", "manifoldCount"],
  ["listed contacts", "listedCount"],
] as const;

/** Sizes the buffers whose needs only the device can count: those of pairs and contacts. */
export class Room {
  private haltedAt = -Infinity;
  /** The statuses of the last two polls that showed no halt, the older first. */
  private heard: Status[] = [];

  constructor(private readonly buffers: Buffers) {}

  reserveFor(colliders: number): void {
    this.buffers.grow("pairs", PAIRS_PER_COLLIDER * colliders);
    this.buffers.grow("contacts", CONTACTS_PER_COLLIDER * colliders);
  }

  /** A rise is steady as far as it held between each two of three polls. So a batch of new bodies is none. */
  growAhead(status: Status): void {
    const [older = status, last = status] = this.heard;
    for (const [dimension, member] of COUNTS) {
      const rate = (from: Status, to: Status): number =>
        (to[member] - from[member]) / (to.ranAt - from.ranAt || Infinity);
      const count = status[member];
      const foreseen = count + FORESEEN_STEPS * Math.min(rate(older, last), rate(last, status));
      this.buffers.grow(dimension, Math.max(count / EARLY_GROWTH_LOAD, Math.min(foreseen, MOST_HEADROOM * count)));
    }
    if (status.ranAt !== this.heard.at(-1)?.ranAt) this.heard = [...this.heard.slice(-1), status];
  }

  /** Throws if the device's limits leave no room for the step that has halted. */
  assertFits(status: Status): void {
    for (const [dimension, member] of COUNTS) this.buffers.assertFits(dimension, status[member]);
  }

  growAfterHalt(status: Status): void {
    const isCrowding = status.haltedAt !== this.haltedAt && status.haltedAt - this.haltedAt < CROWDING_STEPS;
    const headroom = isCrowding ? MOST_HEADROOM : FIRST_HEADROOM;
    this.haltedAt = status.haltedAt;
    for (const [dimension, member] of COUNTS) {
      const count = status[member];
      const overflows = count > this.buffers.capacities[dimension];
      this.buffers.grow(dimension, overflows ? headroom * count : count / EARLY_GROWTH_LOAD);
    }
  }
}
