import type { Model } from "../../cpu-reference/model/model.ts";
import structs from "../../shaders/sleep/settle.wgsl?structs";
import type { Leave } from "../world/backend.ts";
import type { Buffers } from "./buffers.ts";
import { layoutOf, WORD_BYTES } from "./layout.ts";
import type { Reading, Source } from "./read-back.ts";

const RING = layoutOf(structs, "Leavers", ["count", "items"]);
const LEAVER = layoutOf(structs, "Leaver", ["id", "stepNumber"]);
/** Entries fetched with each read, beyond those known to be waiting. */
const WINDOW = 64;

/** What a read should fetch of the ring, and how to take that in. */
export interface LeaverRead {
  readonly sources: Source[];
  /** `at` is where the sources start in the reading's words. */
  absorb(reading: Reading, at: number): void;
}

/** Follows the device's ring of bodies that left the bounds. It reads only the new entries, so its cost follows them. */
export class LeaverLog {
  /** Entries that the device is known to have written, and entries read. */
  private written = 0;
  private read = 0;
  /** The model's `createdCount` when the last read began that left nothing unread. */
  private createdBefore = 0;
  /** Ids by step. A step's list is whole only once every entry written is read. */
  private readonly partial = new Map<number, number[]>();
  private readonly whole: Leave[] = [];

  constructor(
    private readonly model: Model,
    private readonly buffers: Buffers,
  ) {}

  get isCaughtUp(): boolean {
    return this.read === this.written;
  }

  /** Before a step. An unread entry is of a body that lived at the last whole read, or was created since. */
  reserve(): void {
    const most = this.model.bodies.slotCount + this.model.createdCount - this.createdBefore;
    const length = 2 ** (32 - Math.clz32(most));
    this.buffers.assertFits("leavers", length);
    this.buffers.grow("leavers", length);
  }

  beginRead(): LeaverRead {
    const { read: first, model } = this;
    const { createdCount } = model;
    const capacity = this.buffers.capacities.leavers;
    const count = Math.min(capacity, 2 * (this.written - first) + WINDOW);
    const beforeWrap = Math.min(count, capacity - (first % capacity));
    const buffer = this.buffers.get("leavers");
    const entries = (start: number, length: number): Source => ({
      buffer,
      offset: (RING.items + start * LEAVER.words) * WORD_BYTES,
      bytes: length * LEAVER.words * WORD_BYTES,
    });
    const counter = { buffer, offset: RING.count * WORD_BYTES, bytes: WORD_BYTES };
    return {
      sources: [counter, entries(first % capacity, beforeWrap), entries(0, count - beforeWrap)],
      absorb: ({ words: { u32 } }, at) => {
        // The device counts in 32 bits, and so does it keep ids.
        const written = first + ((u32[at] - first) >>> 0);
        this.written = Math.max(this.written, written);
        for (; this.read < Math.min(written, first + count); this.read++) {
          const entry = at + 1 + (this.read - first) * LEAVER.words;
          const step = model.stepCount - ((model.stepCount - u32[entry + LEAVER.stepNumber]) >>> 0);
          if (!this.partial.has(step)) this.partial.set(step, []);
          this.partial.get(step)!.push(createdCount - ((createdCount - u32[entry + LEAVER.id]) >>> 0));
        }
        if (this.read >= written) this.createdBefore = Math.max(this.createdBefore, createdCount);
        if (!this.isCaughtUp) return;
        for (const [step, ids] of this.partial) this.whole.push({ step, ids });
        this.partial.clear();
      },
    };
  }

  take(): Leave | undefined {
    return this.whole.shift();
  }
}
