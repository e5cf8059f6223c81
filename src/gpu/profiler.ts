import type { StepTimes } from "../backend/backend.ts";
import type { Source } from "./buffer-set.ts";
import { Usage } from "./flags.ts";
import type { Words } from "./layout.ts";

/** More than the largest world's step has. */
const MAX_PASSES = 256;
/** A pass has two timestamps, each a u64 of nanoseconds. */
const PASS_BYTES = 16;

/** Times the passes of each step with the device's timestamps. They come back with whatever is read next. */
export class Profiler {
  times: StepTimes = { gpuMs: 0, stageMs: Object.freeze({}) };
  private readonly queries: GPUQuerySet;
  private readonly stamps: GPUBuffer;
  /** The stage of each pass of the last step. */
  private labels: string[] = [];
  private isTiming = false;

  constructor(device: GPUDevice) {
    this.queries = device.createQuerySet({ type: "timestamp", count: 2 * MAX_PASSES });
    const usage = Usage.QueryResolve | Usage.CopySource;
    this.stamps = device.createBuffer({ label: "timestamps", size: MAX_PASSES * PASS_BYTES, usage });
  }

  beginStep(): void {
    this.labels = [];
    this.isTiming = true;
  }

  /** What a pass must write, if it is part of a step. */
  writesFor(label: string): GPUComputePassTimestampWrites | undefined {
    if (!this.isTiming || this.labels.length === MAX_PASSES) return undefined;
    const first = 2 * (this.labels.push(label) - 1);
    return { querySet: this.queries, beginningOfPassWriteIndex: first, endOfPassWriteIndex: first + 1 };
  }

  endStep(encoder: GPUCommandEncoder): void {
    this.isTiming = false;
    encoder.resolveQuerySet(this.queries, 0, 2 * this.labels.length, this.stamps, 0);
  }

  /** What to read for the last step submitted, and how to take that in. */
  beginRead(): { source: Source; absorb(words: Words, start: number): void } {
    const { labels } = this;
    return {
      source: { buffer: this.stamps, offset: 0, bytes: labels.length * PASS_BYTES },
      absorb: ({ u32 }, start) => {
        const stageMs: Record<string, number> = {};
        labels.forEach((label, i) => {
          const [beginLow, beginHigh, endLow, endHigh] = u32.subarray(start + 4 * i);
          // A device may reset its clock within a pass.
          const nanoseconds = Math.max(0, endLow - beginLow + 2 ** 32 * (endHigh - beginHigh));
          stageMs[label] = (stageMs[label] ?? 0) + nanoseconds / 1e6;
        });
        const gpuMs = Object.values(stageMs).reduce((sum, ms) => sum + ms, 0);
        this.times = { gpuMs, stageMs: Object.freeze(stageMs) };
      },
    };
  }

  destroy(): void {
    this.queries.destroy();
    this.stamps.destroy();
  }
}
