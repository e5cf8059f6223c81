import { SHIFT_ORIGIN } from "../../cpu-reference/constants.ts";
import { Reports } from "../../cpu-reference/events/reports.ts";
import type { Operands } from "../../cpu-reference/model/edit-bodies.ts";
import { editWorld, type WorldEdit } from "../../cpu-reference/model/edit-world.ts";
import type { Model } from "../../cpu-reference/model/model.ts";
import type { QueryFilter } from "../../cpu-reference/queries/cast-rays.ts";
import type { StepPlan } from "../../cpu-reference/step-plan.ts";
import { messageOf, ScreeError } from "../error.ts";
import { ZERO } from "../vec2.ts";
import type { WorldGpu } from "../world/api.ts";
import type { Backend, Listing, SlotCounts, StepReports } from "../world/backend.ts";
import type { WorldSettings } from "../world/option-checks.ts";
import type { RayHits } from "../world/query-api.ts";
import { BufferSet, type Source, stridesOf } from "./buffer-set.ts";
import { BUFFERS, type Buffers } from "./buffer-table.ts";
import { describeAdapter } from "./device.ts";
import { Dispatcher } from "./dispatcher.ts";
import { EditRecorder } from "./edits.ts";
import { JointScheduler } from "./joint-schedule.ts";
import { Journal, type Work } from "./journal.ts";
import { KERNELS } from "./kernels.ts";
import { Mirror } from "./mirror.ts";
import { type Pipelines, pipelinesFor } from "./pipelines.ts";
import { DevicePlan } from "./plan.ts";
import { RayBatch } from "./ray-batch.ts";
import type { Rider } from "./rider.ts";
import { Reader, type Reading } from "./read-back.ts";
import { ReportLog, reportSource, unpackReport } from "./report-log.ts";

/** While a poll has waited longer than this, `advance` submits no more steps, ms. */
const MAX_LAG = 100;
/** Of a `capacity.contacts` hint: a pile has this many pairs of overlapping boxes per contact. */
const PAIRS_PER_CONTACT = 1.6;
/** A read-back has room for this many times the contacts last listed. If that is too few, it is done again. */
const LISTING_HEADROOM = 1.25;
const MODEL_DIMENSIONS = ["bodies", "colliders", "vertices", "joints"] as const;

/** A read-back of the bodies that has arrived. Calling it applies it. */
type Delivery = () => void;

/** The host side of a GPU world. It only submits work and collects read-backs; the step runs on the device. */
export class GpuBackend implements Backend {
  readonly kind = "gpu";
  readonly hooks = undefined;
  listing: Listing;
  readonly buffers: Buffers;
  readonly dispatcher: Dispatcher;
  readonly journal: Journal;
  readonly riders = new Set<Rider>();
  private readonly adapter: WorldGpu["adapter"];
  private readonly edits: EditRecorder;
  private readonly reader: Reader;
  private readonly mirror: Mirror;
  private readonly scheduler: JointScheduler;
  private readonly log: ReportLog;
  /** How many contacts the device had listed at the last read. */
  private listedCount = 0;
  /** The origin as of the last step submitted. */
  private steppedOrigin = ZERO;
  private failure: ScreeError | undefined;
  private isPolling = false;
  private isLagging = false;
  /** The read-back that `advance` started: on its way, arrived, or none. */
  private frameRead: "pending" | Delivery | undefined;

  readonly fail = (error: ScreeError): void => {
    this.failure ??= error;
  };

  /** Has the device do some work, unless it has failed. */
  readonly send = (work: Work): void => {
    if (!this.failure) this.journal.add(work);
  };

  static async create(model: Model, device: GPUDevice, settings: WorldSettings): Promise<GpuBackend> {
    try {
      return new GpuBackend(model, device, await pipelinesFor(device), settings);
    } catch (error) {
      if (!settings.device) device.destroy();
      throw error;
    }
  }

  private constructor(
    private readonly model: Model,
    private readonly device: GPUDevice,
    readonly pipelines: Pipelines,
    private readonly settings: WorldSettings,
  ) {
    this.adapter = describeAdapter(device.adapterInfo);
    this.buffers = new BufferSet(device, BUFFERS, stridesOf(KERNELS), this.fail);
    this.dispatcher = new Dispatcher(device, pipelines, this.buffers);
    this.log = new ReportLog(model, this.buffers);
    this.journal = new Journal(this.buffers, this.dispatcher, this.log);
    this.reader = new Reader(device, this.buffers);
    this.scheduler = new JointScheduler(model);
    this.mirror = new Mirror(model);
    this.listing = { reports: new Reports(), tick: 0, origin: model.origin };
    this.edits = new EditRecorder(model, this.send);
    const { bodies = 0, contacts = 0 } = settings.capacity ?? {};
    this.buffers.grow("bodies", bodies);
    this.buffers.grow("colliders", bodies);
    this.buffers.grow("pairs", PAIRS_PER_CONTACT * contacts);
    this.buffers.grow("contacts", contacts);
  }

  get gpu(): WorldGpu {
    this.flush();
    const { device, adapter, buffers } = this;
    return Object.freeze({
      device,
      adapter,
      transforms: buffers.get("transforms"),
      velocities: buffers.get("velocities"),
    });
  }

  get syncedStep(): number {
    return this.mirror.syncedStep;
  }

  get contactCount(): number {
    return this.mirror.contactCount;
  }

  get oldestReportTick(): number {
    return this.log.oldestTick;
  }

  reserve(counts: SlotCounts): void {
    for (const dimension of MODEL_DIMENSIONS) this.buffers.assertFits(dimension, counts[dimension]);
    for (const dimension of MODEL_DIMENSIONS) this.buffers.grow(dimension, counts[dimension]);
  }

  bodyEdited(slot: number, parts: number, operands: Operands | undefined): void {
    this.edits.recordBody(slot, parts, operands);
    this.mirror.noteEdit(slot, parts, operands);
  }

  /** The host's copy follows a shift at once. An explosion shows in the next read-back, so it costs the host nothing. */
  editWorld(edit: WorldEdit): void {
    this.edits.recordWorld(edit);
    this.model.hasEdits = true;
    if (edit.kind === SHIFT_ORIGIN) editWorld(this.model, edit);
  }

  colliderEdited(slot: number): void {
    this.edits.recordCollider(slot);
  }

  jointEdited(slot: number): void {
    this.edits.recordJoint(slot);
  }

  verticesEdited(first: number, count: number): void {
    this.edits.recordVertices(first, count);
  }

  assertHealthy(): void {
    if (this.failure) throw this.failure;
  }

  step(plan: StepPlan): void {
    this.flush();
    const rides = [...this.riders].flatMap((rider) => rider.ride() ?? []);
    const devicePlan = new DevicePlan(this.model, plan, this.scheduler.schedule(), rides);
    if (this.journal.addStep(devicePlan, this.model.colliders.liveCount)) {
      this.log.expect(plan);
      this.steppedOrigin = this.model.origin;
    }
    void this.poll();
  }

  takeReports(): StepReports | undefined {
    // Getters must not be behind an event, unless the program has asked for events alone.
    return this.log.take(this.settings.readBack === false ? Infinity : this.syncedStep);
  }

  async castRays(rays: ArrayLike<number>, filter: QueryFilter, hits: RayHits): Promise<void> {
    this.assertHealthy();
    this.buffers.assertFits("rays", hits.fractions.length);
    this.flush();
    const batch = new RayBatch(this.device, this.model, rays, filter);
    this.journal.add(batch);
    try {
      let reading;
      while (!reading) reading = await this.read([batch.result]);
      batch.unpack(reading, hits);
      reading.release();
    } finally {
      batch.result.buffer.destroy();
    }
  }

  async sync(): Promise<void> {
    (await this.readBodies())();
  }

  beginFrame(): boolean {
    if (typeof this.frameRead === "function") {
      this.frameRead();
      this.frameRead = undefined;
    }
    return !this.isLagging;
  }

  endFrame(): void {
    if (this.settings.readBack === false || this.frameRead || this.syncedStep === this.model.stepCount) return;
    this.frameRead = "pending";
    this.readBodies().then(
      (delivery) => (this.frameRead = delivery),
      // The failure is kept, and the next step throws it.
      () => {},
    );
  }

  destroy(): void {
    this.failure = new ScreeError("destroyed", "The world was destroyed. Await sync before destroying it.");
    this.journal.release(Infinity);
    this.reader.destroy();
    this.dispatcher.destroy();
    this.buffers.destroy();
    if (!this.settings.device) this.device.destroy();
  }

  private flush(): void {
    this.edits.flush();
    for (const rider of this.riders) rider.flush();
  }

  /** Watches for overflow and reports until all that was submitted is known to have run. One poll is out at a time. */
  private async poll(): Promise<void> {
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

  /** Reads the bodies, their contacts, and every report up to their step. */
  private async readBodies(): Promise<Delivery> {
    for (;;) {
      this.flush();
      const read = this.mirror.begin(this.buffers);
      const listing = { reports: new Reports(), tick: read.tick, origin: this.steppedOrigin };
      const room = Math.min(Math.ceil(LISTING_HEADROOM * this.listedCount), this.buffers.capacities["listed contacts"]);
      const riderReads = [...this.riders].map((rider) => rider.beginRead());
      const reading = await this.read([
        ...read.sources,
        reportSource(this.buffers.get("listed"), 0, room),
        ...riderReads.flatMap(({ sources }) => sources),
      ]);
      if (!reading) continue;
      const { listedCount } = reading.status;
      if (listedCount > room) {
        reading.release();
        continue;
      }
      while (!this.log.isWholeBefore(read.tick)) (await this.read([]))?.release();
      return () => {
        this.assertHealthy();
        if (this.mirror.apply(read, reading)) {
          const starts = reading.starts.slice(read.sources.length + 1);
          for (const { sources, apply } of riderReads) apply(reading.words, starts.splice(0, sources.length));
          this.listing = listing;
        }
        for (let i = 0; i < listedCount; i++)
          unpackReport(reading.words, reading.starts[read.sources.length], i, listing.reports);
        reading.release();
      };
    }
  }

  /** Reads the device after all work so far. If that work had halted, replays it and returns nothing. */
  private async read(sources: readonly Source[]): Promise<Reading | undefined> {
    const { journal } = this;
    const { length, replays } = journal;
    this.assertHealthy();
    try {
      const ringRead = this.log.beginRead();
      const reading = await this.reader.read([...sources, ...(ringRead?.sources ?? [])]);
      this.assertHealthy();
      ringRead?.absorb(reading, reading.starts[sources.length]);
      this.listedCount = reading.status.listedCount;
      if (reading.status.haltedAt === 0) {
        journal.confirm(reading.status, length);
        return reading;
      }
      reading.release();
      if (replays === journal.replays && this.log.isCaughtUp) journal.recover(reading.status);
      return undefined;
    } catch (cause) {
      const message = `The GPU device was lost (${messageOf(cause)}). Create a new world on a new device or on the CPU.`;
      throw (this.failure ??= cause instanceof ScreeError ? cause : new ScreeError("device-lost", message, { cause }));
    }
  }
}
