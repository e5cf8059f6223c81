import structs from "../../shaders/common/step.wgsl?structs";
import { type Buffers, strideOf } from "./buffers.ts";
import { MAP_READ, Usage } from "./flags.ts";
import { layoutOf, WORD_BYTES, Words } from "./layout.ts";

const STATUS = layoutOf(structs, "Status", ["haltedAt", "pairCount", "contactCount"]);
/** Staging buffers kept for reuse: one for polls, and one for bodies. */
const MAX_SPARES = 2;

export interface Status {
  /** The tick of a step that ran out of room, or 0. */
  readonly haltedAt: number;
  readonly pairCount: number;
  readonly contactCount: number;
}

/** A copy of the device's status and bodies. `words` is valid until it is released. */
export interface Reading {
  readonly status: Status;
  readonly bodyCount: number;
  readonly words: Words;
  /** Where the poses and the velocities start in `words`. */
  readonly posesAt: number;
  readonly velocitiesAt: number;
  release(): void;
}

/** Copies buffers to the host through reused staging buffers, after all work submitted so far. */
export class Reader {
  private readonly spares: GPUBuffer[] = [];
  private readonly all = new Set<GPUBuffer>();

  constructor(
    private readonly device: GPUDevice,
    private readonly buffers: Buffers,
  ) {}

  /** Reads the status and the first `bodyCount` bodies. */
  async read(bodyCount: number): Promise<Reading> {
    const { device, buffers } = this;
    const statusBytes = STATUS.words * WORD_BYTES;
    const poseBytes = bodyCount * strideOf("poses");
    const velocityBytes = bodyCount * strideOf("velocities");
    const size = statusBytes + poseBytes + velocityBytes;
    const staging = this.take(size);
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(buffers.get("status"), 0, staging, 0, statusBytes);
    if (bodyCount > 0) {
      encoder.copyBufferToBuffer(buffers.get("poses"), 0, staging, statusBytes, poseBytes);
      encoder.copyBufferToBuffer(buffers.get("velocities"), 0, staging, statusBytes + poseBytes, velocityBytes);
    }
    device.queue.submit([encoder.finish()]);
    await staging.mapAsync(MAP_READ, 0, size);

    const words = new Words(staging.getMappedRange(0, size));
    const { u32 } = words;
    return {
      status: {
        haltedAt: u32[STATUS.haltedAt],
        pairCount: u32[STATUS.pairCount],
        contactCount: u32[STATUS.contactCount],
      },
      bodyCount,
      words,
      posesAt: STATUS.words,
      velocitiesAt: STATUS.words + poseBytes / WORD_BYTES,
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
    const roomy = Math.min(Math.ceil((1.25 * size) / WORD_BYTES) * WORD_BYTES, this.device.limits.maxBufferSize);
    const buffer = this.device.createBuffer({ label: "staging", size: roomy, usage: Usage.MapRead | Usage.CopyTarget });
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
