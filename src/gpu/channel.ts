import type { Model } from "../../model/model.ts";
import { messageOf, ScreeError } from "../input/error.ts";
import { BufferSet, type Source, stridesOf } from "./buffer-set.ts";
import { BUFFERS, type Buffers } from "./buffer-table.ts";
import { Dispatcher } from "./dispatcher.ts";
import { ErrorWatch } from "./error-watch.ts";
import { MAP_READ, Usage } from "./flags.ts";
import { Journal, type Work } from "./journal.ts";
import { KERNELS } from "./kernels.ts";
import { Words } from "./layout.ts";
import { watchForLoss } from "./loss.ts";
import type { Pipelines } from "./pipelines.ts";
import { Reader, type Reading, type Status } from "./read-back.ts";
import { ReportLog } from "./report-log.ts";

/** While a poll has waited longer than this, the device counts as lagging, ms. */
const MAX_LAG = 100;
/** Firefox finishes a map only at the next submission, or on a timer of 100 ms. So a wait submits nothing this often, ms. */
const NUDGE_INTERVAL = 4;

/**
 * All traffic with one world's device, and what can go wrong with it. After a failure nothing more can
 * be done. After a stall, a want of room, the device holds the last whole step, which can be read, written to
 * or replaced.
 */
export class Channel {
  readonly errors: ErrorWatch;
  readonly buffers: Buffers;
  readonly dispatcher: Dispatcher;
  readonly journal: Journal;
  readonly log: ReportLog;
  /** Each frees something that would otherwise outlive the world. */
  readonly disposals = new Set<() => void>();
  failure: ScreeError | undefined;
  stallError: ScreeError | undefined;
  /** Once a stall has been looked into: the tick of the first step that was not taken. */
  stalledAt: number | undefined;
  /** Whether the stall is for want of memory. The device may then have fewer rows than the host. */
  isShort = false;
  isLagging = false;
  /** How many contacts the device had listed at the last read. */
  listedCount = 0;
  private readonly reader: Reader;
  private readonly stopWatching: () => void;
  /** Each rejects a wait for the device. A driver may leave one open for ever. */
  private readonly waits = new Set<(error: ScreeError) => void>();
  private nudger: ReturnType<typeof setInterval> | undefined;
  private isPolling = false;

  constructor(
    private readonly model: Model,
    readonly device: GPUDevice,
    readonly pipelines: Pipelines,
    private readonly onLost: (message: string) => void,
  ) {
    this.errors = new ErrorWatch(device, (error) => this.fail(this.failure ?? error));
    this.buffers = new BufferSet(device, BUFFERS, stridesOf(KERNELS), this.errors, this.stall);
    this.dispatcher = new Dispatcher(device, pipelines, this.buffers);
    this.log = new ReportLog(model, this.buffers);
    this.journal = new Journal(this.buffers, this.dispatcher, this.log, this.errors);
    this.reader = new Reader(device, this.buffers, this.errors);
    this.stopWatching = watchForLoss(device, (reason) => this.lose(reason));
  }

  /** For want of memory. */
  readonly stall = (error: ScreeError): void => {
    this.stallError ??= error;
    this.isShort = true;
  };

  /** Submits work, unless the device has failed. */
  readonly send = (work: Work): void => {
    if (!this.failure) this.journal.add(work, this.stallError !== undefined && !this.stalledAt);
  };

  assertHealthy(): void {
    if (this.failure ?? this.stallError) throw (this.failure ?? this.stallError)!;
  }

  /** What follows replaces the whole world, and so needs nothing that came before. */
  startAfresh(): void {
    if (this.stallError) {
      this.journal.abandon();
      this.journal.clearHalt();
    }
    this.stallError = this.stalledAt = undefined;
    this.isShort = false;
    this.log.dropFrom(0);
    this.send({ startsAfresh: true, submit: (run) => run.forecast.startAfresh() });
  }

  /** Watches for overflow and reports until all that was submitted is known to have run. One poll is out at a time. */
  async poll(): Promise<void> {
    if (this.isPolling) return;
    this.isPolling = true;
    while ((!this.journal.isConfirmed || !this.log.isCaughtUp) && !this.failure) {
      const timer = setTimeout(() => (this.isLagging = true), MAX_LAG);
      // A failure is kept, which ends the loop.
      (await this.read([]).catch(() => undefined))?.release();
      clearTimeout(timer);
      this.isLagging = false;
    }
    this.isPolling = false;
  }

  /** Reads the device after all work so far. If that work had halted, replays it or stalls, and returns nothing. */
  async read(sources: readonly Source[]): Promise<Reading | undefined> {
    const { journal, log, stallError, stalledAt } = this;
    const { length, replays } = journal;
    if (this.failure) throw this.failure;
    const ringRead = log.beginRead();
    const timesRead = this.dispatcher.profiler?.beginRead();
    const all = [...sources, ...(ringRead?.sources ?? []), ...(timesRead ? [timesRead.source] : [])];
    const reading = await this.waitFor(this.reader.read(all));
    const { status } = reading;
    ringRead?.absorb(reading, reading.starts[sources.length]);
    this.listedCount = status.listedCount;
    if (stalledAt ? stalledAt === this.stalledAt : status.haltedAt === 0 && !this.stallError) {
      journal.confirm(status, length, !stalledAt);
      timesRead?.absorb(reading.words, reading.starts.at(-1)!);
      return reading;
    }
    reading.release();
    if (replays === journal.replays && log.isCaughtUp && stallError === this.stallError && !this.stalledAt)
      this.recover(status);
    return undefined;
  }

  /** Copies some sources as all work so far leaves them, a list end to end. It gives nothing if that work could not be done. */
  async fetch(sources: () => readonly (Source | Source[])[]): Promise<Words[] | undefined> {
    if (this.failure) throw this.failure;
    let copies: GPUBuffer[] = [];
    let mapped: Promise<unknown> = Promise.resolve();
    const work: Work = {
      isQuery: true,
      submit: (run) => {
        for (const copy of copies) copy.destroy();
        run.stage("copies");
        copies = sources().map((given) => {
          const list = [given].flat();
          const size = list.reduce((sum, { bytes }) => sum + bytes, 0);
          const copy = this.device.createBuffer({ size, usage: Usage.MapRead | Usage.CopyTarget });
          run.copy(list, copy);
          return copy;
        });
        run.submit();
        // The copies are mapped along with the status. One that is given up rejects, and no one awaits it.
        (mapped = Promise.all(copies.map((copy) => copy.mapAsync(MAP_READ)))).catch(() => {});
      },
    };
    try {
      this.journal.add(work);
      let reading;
      while (!reading) reading = await this.read([]);
      reading.release();
      if (work.isDropped) return undefined;
      await this.waitFor(mapped);
      return copies.map((copy) => new Words(copy.getMappedRange().slice(0)));
    } finally {
      for (const copy of copies) copy.destroy();
    }
  }

  destroy(): void {
    this.fail(new ScreeError("destroyed", "The world was destroyed. Await sync before destroying it."));
    this.stopWatching();
    this.journal.release(Infinity);
    for (const dispose of this.disposals) dispose();
    this.reader.destroy();
    this.dispatcher.destroy();
    this.buffers.destroy();
  }

  private recover(status: Status): void {
    try {
      if (!this.stallError) return this.journal.recover(status);
    } catch (error) {
      if (this.journal.skipToFreshStart(status)) return;
      this.stallError = error as ScreeError;
    }
    const marks = this.journal.refuse(status);
    this.stalledAt = marks.at(0)?.tick ?? this.model.tick;
    this.log.dropFrom(status.haltedAt || this.stalledAt);
    for (const mark of marks.reverse()) mark.takeBack();
  }

  /** Waits for a map, and for the verdict on all work before it: without that, what is mapped may be stale. */
  private async waitFor<T>(promise: Promise<T>): Promise<T> {
    const { settled } = this.errors;
    let abort!: (error: ScreeError) => void;
    if (this.waits.size === 0) this.nudger = setInterval(() => this.device.queue.submit([]), NUDGE_INTERVAL);
    try {
      const result = await new Promise<T>((resolve, reject) => {
        this.waits.add((abort = reject));
        promise.finally(() => settled).then(resolve, reject);
        if (this.failure) reject(this.failure);
      });
      if (!this.failure) return result;
    } catch (cause) {
      this.lose(messageOf(cause));
    } finally {
      this.waits.delete(abort);
      if (this.waits.size === 0) clearInterval(this.nudger);
    }
    throw this.failure;
  }

  private lose(reason: string): void {
    if (this.failure) return;
    const message = `The GPU device was lost (${reason}). Go on from a snapshot, with loadWorld on a new device or on the CPU.`;
    this.fail(new ScreeError("device-lost", message));
    this.onLost(message);
  }

  private fail(error: ScreeError): void {
    this.failure = error;
    for (const abort of this.waits) abort(error);
  }
}
