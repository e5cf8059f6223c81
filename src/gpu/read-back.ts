import { OVERFLOW } from "../../model/constants.ts";
import structs from "../../shaders/common/step.wgsl?structs";
import type { Source } from "./buffer-set.ts";
import type { Buffers } from "./buffer-table.ts";
import type { ErrorWatch } from "./error-watch.ts";
import { MAP_READ, Usage } from "./flags.ts";
import { layoutOf, WORD_BYTES, Words } from "./layout.ts";

const STATUS_MEMBERS = [
  "haltedAt",
  "lacksReports",
  "idleAt",
  "ranAt",
  "pairCount",
  "lostCount",
  "manifoldCount",
  "contactCount",
  "reportCount",
  "reportsWanted",
  "listedCount",
  "waitingCount",
  "listedLeafCount",
  "listedPairCount",
  "dueCount",
  "strayCount",
  "moveCount",
] as const;
export const STATUS = layoutOf(structs, "Status", [...STATUS_MEMBERS, "colors"]);
const COLOR_RANGE = layoutOf(structs, "ColorRange", ["count"]);
/** Staging buffers kept for reuse: for polls, for bodies and for rays. */
const MAX_SPARES = 3;

type Counts = Readonly<Record<(typeof STATUS_MEMBERS)[number], number>>;

/** See `Status` in WGSL. */
export type Status = Counts & { readonly colorCounts: readonly number[] };

function statusOf({ u32 }: Words): Status {
  const countOf = (_: unknown, color: number): number =>
    u32[STATUS.colors + color * COLOR_RANGE.words + COLOR_RANGE.count];
  const members = Object.fromEntries(STATUS_MEMBERS.map((name) => [name, u32[STATUS[name]]])) as Counts;
  return { ...members, colorCounts: Array.from({ length: OVERFLOW + 1 }, countOf) };
}

/** A copy of the device's status and of some sources, end to end. `words` is valid until it is released. */
export interface Reading {
  readonly status: Status;
  readonly words: Words;
  /** Where each source starts in `words`. */
  readonly starts: number[];
  release(): void;
}

/** Copies buffers to the host through reused staging buffers, after all work submitted so far. */
export class Reader {
  private readonly spares: GPUBuffer[] = [];
  private readonly all = new Set<GPUBuffer>();

  constructor(
    private readonly device: GPUDevice,
    private readonly buffers: Buffers,
    private readonly errors: ErrorWatch,
  ) {}

  async read(sources: readonly Source[]): Promise<Reading> {
    const { device } = this;
    const all = [{ buffer: this.buffers.get("status"), offset: 0, bytes: STATUS.words * WORD_BYTES }, ...sources];
    let size = 0;
    const places = all.map(({ bytes }) => (size += bytes) - bytes);
    let staging!: GPUBuffer;
    this.errors.guard(() => {
      staging = this.take(size);
      const encoder = device.createCommandEncoder();
      all.forEach(
        ({ buffer, offset, bytes }, i) =>
          bytes > 0 && encoder.copyBufferToBuffer(buffer, offset, staging, places[i], bytes),
      );
      device.queue.submit([encoder.finish()]);
    });
    await staging.mapAsync(MAP_READ, 0, size);

    const words = new Words(staging.getMappedRange(0, size));
    return {
      status: statusOf(words),
      words,
      starts: places.slice(1).map((place) => place / WORD_BYTES),
      release: () => {
        staging.unmap();
        this.giveBack(staging);
      },
    };
  }

  destroy(): void {
    for (const buffer of this.all) buffer.destroy();
  }

  private take(size: number): GPUBuffer {
    const spare = this.spares.findIndex((buffer) => buffer.size >= size && buffer.size <= 2 * size);
    if (spare >= 0) return this.spares.splice(spare, 1)[0];
    // Some slack lets a growing world keep its buffer for a while.
    const padded = Math.min(Math.ceil((1.0625 * size) / WORD_BYTES) * WORD_BYTES, this.device.limits.maxBufferSize);
    const buffer = this.device.createBuffer({
      label: "staging",
      size: padded,
      usage: Usage.MapRead | Usage.CopyTarget,
    });
    this.all.add(buffer);
    return buffer;
  }

  private giveBack(buffer: GPUBuffer): void {
    if (this.spares.push(buffer) <= MAX_SPARES) return;
    const oldest = this.spares.shift()!;
    this.all.delete(oldest);
    oldest.destroy();
  }
}
