import { NO_FEATURE } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { ReportField, Reports, type StepReports } from "../../model/reports.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import structs from "../../shaders/events/reports.wgsl?structs";
import type { Source } from "./buffer-set.ts";
import type { Buffers } from "./buffer-table.ts";
import { layoutOf, WORD_BYTES, type Words } from "./layout.ts";
import type { Reading } from "./read-back.ts";

/** Each float member, the first field that it fills, and how many. */
const FLOATS = [
  ["normal", ReportField.NormalX, 2],
  ["points", ReportField.Point1X, 4],
  ["separations", ReportField.Separation1, 2],
  ["impulses", ReportField.Impulse1, 3],
  ["approaches", ReportField.Approach1, 2],
] as const;
export const LIST = layoutOf(structs, "Reports", ["items"]);
const REPORT = layoutOf(structs, "Report", [
  ...FLOATS.map(([name]) => name),
  "kinds",
  "source",
  "flags",
  "a",
  "b",
  "features",
  "removed",
  "tick",
]);
/** Reports fetched with each read, beyond those that are expected. */
const SPARE_REPORTS = 16;

/** A run of the reports in a buffer. */
export function reportSource(buffer: GPUBuffer, first: number, count: number): Source {
  return { buffer, offset: (LIST.items + first * REPORT.words) * WORD_BYTES, bytes: count * REPORT.words * WORD_BYTES };
}

/** Adds report number `index` of those that start at `start`. */
export function unpackReport({ f32, u32 }: Words, start: number, index: number, reports: Reports): void {
  const at = start + index * REPORT.words;
  const [a, b] = [u32[at + REPORT.a], u32[at + REPORT.b]];
  const row = reports.add(u32[at + REPORT.kinds], a, b, u32[at + REPORT.flags], u32[at + REPORT.source]);
  const { rows } = reports;
  for (const [name, field, count] of FLOATS)
    for (let i = 0; i < count; i++) rows[row + field + i] = f32[at + REPORT[name] + i];
  for (let i = 0; i < 2; i++) {
    rows[row + ReportField.Feature1 + i] = (u32[at + REPORT.features] >>> (16 * i)) & NO_FEATURE;
    rows[row + ReportField.Removed1 + i] = (u32[at + REPORT.removed] >>> (16 * i)) & NO_FEATURE;
  }
}

/** What a read should fetch of the ring, and how to take that in. */
export interface RingRead {
  readonly sources: Source[];
  /** `start` is where the sources start in the reading's words. */
  absorb(reading: Reading, start: number): void;
}

/** Follows the device's ring of reports. It reads only the new ones, so its cost follows them and not the world. */
export class ReportLog {
  /** Reports read, and reports that the device is known to have written. */
  read = 0;
  private written = 0;
  /** How many were new at the last read. */
  private recent = 0;
  /** The steps whose reports have not been taken, by tick, oldest first. */
  private readonly steps = new Map<number, StepReports>();
  /** Once `count` reports are read, the steps before `tick` are whole. */
  private marks: { readonly count: number; readonly tick: number }[] = [];
  private wholeBefore = 0;
  private lastTick = -1;
  /** The steps before this tick have been looked at for quiet ones, and whether the last of them had reports. */
  private siftedBefore = 0;
  private hadReports = false;

  constructor(
    private readonly model: Model,
    private readonly buffers: Buffers,
  ) {}

  get isCaughtUp(): boolean {
    return this.read === this.written;
  }

  /** The tick of the oldest step whose reports have not been taken. */
  get oldestTick(): number {
    return this.steps.keys().next().value ?? Infinity;
  }

  isWholeBefore(tick: number): boolean {
    return this.wholeBefore >= tick || this.wholeBefore > this.lastTick;
  }

  /** To be called for each step that is submitted. */
  expect({ tick, stepNumber: step, restartsTouches }: StepPlan): void {
    this.steps.set(tick, { tick, step, restartsTouches, origin: this.model.origin, reports: new Reports() });
    this.lastTick = tick;
  }

  /** Forgets the steps from a tick on. Those before it are whole. */
  dropFrom(tick: number): void {
    for (const key of this.steps.keys()) if (key >= tick) this.steps.delete(key);
    if (tick > 0) this.wholeBefore = this.model.tick;
    this.hadReports = true;
  }

  /** The device counts in 32 bits. */
  unwrap(count: number): number {
    return this.read + ((count - this.read) | 0);
  }

  beginRead(): RingRead | undefined {
    if (this.wholeBefore > this.lastTick) return undefined;
    const { read: first } = this;
    const { tick } = this.model;
    const capacity = this.buffers.capacities.reports;
    const count = Math.min(capacity, this.written - first + Math.ceil(1.25 * this.recent) + SPARE_REPORTS);
    const beforeWrap = Math.min(count, capacity - (first % capacity));
    const ring = this.buffers.get("reportRing");
    return {
      sources: [reportSource(ring, first % capacity, beforeWrap), reportSource(ring, 0, count - beforeWrap)],
      absorb: ({ status, words }, start) => {
        const written = this.unwrap(status.reportCount);
        this.recent = Math.max(0, written - this.written, this.recent >> 1);
        this.written = Math.max(this.written, written);
        for (; this.read < Math.min(written, first + count); this.read++) {
          const index = this.read - first;
          const stamp = tick + ((words.u32[start + index * REPORT.words + REPORT.tick] - tick) | 0);
          const step = this.steps.get(stamp);
          if (step) unpackReport(words, start, index, step.reports);
        }
        if (status.haltedAt === 0) this.marks.push({ count: written, tick });
        for (const mark of this.marks)
          if (mark.count <= this.read) this.wholeBefore = Math.max(this.wholeBefore, mark.tick);
        this.marks = this.marks.filter((mark) => mark.count > this.read);
        this.dropQuietSteps();
      },
    };
  }

  /** The oldest step's reports, if they are whole and of a step up to `lastStep`. */
  take(lastStep: number): StepReports | undefined {
    const oldest = this.steps.get(this.oldestTick);
    if (!oldest || oldest.tick >= this.wholeBefore || oldest.step > lastStep) return undefined;
    this.steps.delete(oldest.tick);
    return oldest;
  }

  /** So that they do not pile up in a program that never syncs. What crossed into a sensor needs the step after it. */
  private dropQuietSteps(): void {
    for (; this.siftedBefore < this.wholeBefore; this.siftedBefore++) {
      const step = this.steps.get(this.siftedBefore);
      if (!step) continue;
      if (step.reports.count === 0 && !step.restartsTouches && !this.hadReports) this.steps.delete(step.tick);
      this.hadReports = step.reports.count > 0;
    }
  }
}
