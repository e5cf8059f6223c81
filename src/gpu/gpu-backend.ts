import { SHIFT_ORIGIN } from "../../cpu-reference/constants.ts";
import { Reports } from "../../cpu-reference/events/reports.ts";
import type { Operands } from "../../cpu-reference/model/edit-bodies.ts";
import { editWorld, type WorldEdit } from "../../cpu-reference/model/edit-world.ts";
import type { Model } from "../../cpu-reference/model/model.ts";
import type { QueryFilter } from "../../cpu-reference/queries/cast-rays.ts";
import type { StepPlan } from "../../cpu-reference/step-plan.ts";
import { listingOf } from "../snapshot/cpu-state.ts";
import type { Image } from "../snapshot/image.ts";
import { ZERO } from "../vec2.ts";
import type { WorldGpu } from "../world/api.ts";
import type { Backend, Listing, SlotCounts, StepReports } from "../world/backend.ts";
import type { WorldSettings } from "../world/option-checks.ts";
import type { RayHits } from "../world/query-api.ts";
import { captureDevice } from "./capture.ts";
import { Channel } from "./channel.ts";
import { describeAdapter } from "./device.ts";
import { EditRecorder } from "./edits.ts";
import { JointScheduler } from "./joint-schedule.ts";
import type { StepMark } from "./journal.ts";
import { GRAFT_KERNEL, KERNELS } from "./kernels.ts";
import { Mirror } from "./mirror.ts";
import { type Pipelines, pipelinesFor } from "./pipelines.ts";
import { DevicePlan } from "./plan.ts";
import { RayBatch } from "./ray-batch.ts";
import { reportSource, unpackReport } from "./report-log.ts";
import { restoreDevice } from "./restore.ts";
import type { Rider } from "./rider.ts";

/** Of a `capacity.contacts` hint: a pile has this many pairs of overlapping boxes per contact. */
const PAIRS_PER_CONTACT = 1.6;
/** A read-back has room for this many times the contacts last listed. If that is too few, it is done again. */
const LISTING_HEADROOM = 1.25;
const DIMENSIONS = ["bodies", "colliders", "vertices", "joints", "pairs", "contacts"] as const;

/** A read-back of the bodies that has arrived. Calling it applies it. */
type Delivery = () => void;

/** The host side of a GPU world. It only submits work and collects read-backs; the step runs on the device. */
export class GpuBackend implements Backend {
  readonly kind = "gpu";
  readonly hooks = undefined;
  onLost: Backend["onLost"];
  listing: Listing;
  contactCount = 0;
  readonly channel: Channel;
  readonly mirror: Mirror;
  readonly riders = new Set<Rider>();
  private readonly adapter: WorldGpu["adapter"];
  private readonly edits: EditRecorder;
  private readonly scheduler: JointScheduler;
  /** The origin, and the mirror's clock, as of the last step submitted or the last restore. */
  private steppedOrigin = ZERO;
  private steppedAt = 0;
  /** From a restore until the next step, the device's count and list of contacts are of another world. */
  private isRestored = false;
  private formerCounts = { bodies: 0, colliders: 0 };
  /** The read-back that `advance` started: on its way, arrived, or none. */
  private frameRead: "pending" | Delivery | undefined;

  static async create(model: Model, device: GPUDevice, settings: WorldSettings): Promise<GpuBackend> {
    try {
      const pipelines = await pipelinesFor(device);
      // In a later turn, so that the program's first steps are submitted first.
      setTimeout(() => void pipelines.compileInBackground([...Object.values(KERNELS), GRAFT_KERNEL]));
      return new GpuBackend(model, device, pipelines, settings);
    } catch (error) {
      if (!settings.device) device.destroy();
      throw error;
    }
  }

  private constructor(
    private readonly model: Model,
    device: GPUDevice,
    pipelines: Pipelines,
    private readonly settings: WorldSettings,
  ) {
    this.adapter = describeAdapter(device.adapterInfo);
    this.channel = new Channel(
      model,
      device,
      pipelines,
      () => this.markOf(model.stepCount + 1),
      (message) => this.onLost?.(message),
    );
    this.scheduler = new JointScheduler(model);
    this.mirror = new Mirror(model);
    this.listing = { reports: new Reports(), tick: 0, origin: model.origin };
    this.edits = new EditRecorder(model, this.channel.send);
    const { buffers } = this.channel;
    const { bodies = 0, contacts = 0 } = settings.capacity ?? {};
    buffers.grow("bodies", bodies);
    buffers.grow("colliders", bodies);
    buffers.grow("pairs", PAIRS_PER_CONTACT * contacts);
    buffers.grow("contacts", contacts);
  }

  get gpu(): WorldGpu {
    this.flush();
    const { device, buffers } = this.channel;
    return Object.freeze({
      device,
      adapter: this.adapter,
      transforms: buffers.get("transforms"),
      velocities: buffers.get("velocities"),
    });
  }

  get syncedStep(): number {
    return this.mirror.syncedStep;
  }

  get oldestReportTick(): number {
    return this.channel.log.oldestTick;
  }

  get isStalled(): boolean {
    return this.channel.stallError !== undefined;
  }

  get dueFrom(): number {
    return this.channel.stalledAt?.tick ?? this.model.tick;
  }

  reserve(counts: SlotCounts): void {
    const { buffers } = this.channel;
    for (const dimension of DIMENSIONS) buffers.assertFits(dimension, counts[dimension] ?? 0);
    for (const dimension of DIMENSIONS) buffers.grow(dimension, counts[dimension] ?? 0);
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
    this.channel.assertHealthy();
  }

  step(plan: StepPlan): void {
    const { model, channel } = this;
    this.flush();
    const rides = [...this.riders].flatMap((rider) => rider.ride() ?? []);
    const devicePlan = new DevicePlan(model, plan, this.scheduler.schedule(), rides);
    if (channel.journal.addStep(devicePlan, model.colliders.liveCount, this.markOf(plan.stepNumber))) {
      channel.log.expect(plan);
      this.steppedOrigin = model.origin;
      this.steppedAt = ++this.mirror.clock;
      this.isRestored = false;
    }
    void channel.poll();
  }

  takeReports(): StepReports | undefined {
    // Getters must not be behind an event, unless the program has asked for events alone.
    return this.channel.log.take(this.settings.readBack === false ? Infinity : this.syncedStep);
  }

  async castRays(rays: ArrayLike<number>, filter: QueryFilter, hits: RayHits): Promise<void> {
    const { channel } = this;
    const batch = new RayBatch(this.model, rays, filter);
    channel.assertHealthy();
    channel.buffers.assertFits("rays", batch.count);
    this.flush();
    channel.send(batch);
    const copies = await channel.fetch(() => [channel.buffers.source("rayHits", batch.count)]);
    // If they were dropped, the world has stalled, which this throws; or has been restored since.
    return copies ? batch.unpack(copies[0], hits) : this.castRays(rays, filter, hits);
  }

  async catchUp(): Promise<void> {
    (await this.readBodies())();
  }

  capture(image: Image): Promise<boolean> {
    this.flush();
    image.header.contactCount = this.contactCount;
    const listing = this.isRestored ? this.listing : { ...this.listing, origin: this.steppedOrigin };
    return captureDevice(this.channel, this.model, image, listing, this.isRestored);
  }

  beginRestore(): void {
    if (this.channel.failure) throw this.channel.failure;
    this.flush();
    this.channel.startAfresh();
    this.formerCounts = { bodies: this.model.bodies.slotCount, colliders: this.model.colliders.slotCount };
  }

  restore(image: Image): void {
    const { model } = this;
    for (let slot = 0; slot < model.joints.slotCount; slot++) this.jointEdited(slot);
    this.edits.flush();
    restoreDevice(this.channel, model, image, this.formerCounts);
    this.steppedAt = this.mirror.reset();
    this.listing = listingOf(image, model);
    this.contactCount = image.header.contactCount;
    this.isRestored = true;
    void this.channel.poll();
  }

  beginFrame(): boolean {
    if (typeof this.frameRead === "function") {
      this.frameRead();
      this.frameRead = undefined;
    }
    return !this.channel.isLagging;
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
    this.channel.destroy();
    if (!this.settings.device) this.channel.device.destroy();
  }

  private markOf(stepNumber: number): StepMark {
    const { tick, origin, colliders } = this.model;
    return { tick, stepNumber, origin, colliderCount: colliders.slotCount, formerClock: this.steppedAt };
  }

  private flush(): void {
    this.edits.flush();
    for (const rider of this.riders) rider.flush();
  }

  /** Reads the bodies, their contacts, and every report up to their step. */
  private async readBodies(): Promise<Delivery> {
    const { channel } = this;
    const { buffers, log } = channel;
    for (;;) {
      this.flush();
      const read = this.mirror.begin(buffers, channel.stalledAt);
      const hasContacts = !this.isRestored && !channel.stalledAt;
      const listing = { reports: new Reports(), tick: read.tick, origin: this.steppedOrigin };
      const room = Math.min(Math.ceil(LISTING_HEADROOM * channel.listedCount), buffers.capacities["listed contacts"]);
      const riderReads = [...this.riders].map((rider) => rider.beginRead(read));
      const reading = await channel.read([
        ...read.sources,
        reportSource(buffers.get("listed"), 0, room),
        ...riderReads.flatMap(({ sources }) => sources),
      ]);
      if (!reading) continue;
      const { listedCount, contactCount } = reading.status;
      if (hasContacts && listedCount > room) {
        reading.release();
        continue;
      }
      while (!log.isWholeBefore(read.tick)) (await channel.read([]))?.release();
      return () => {
        if (channel.failure) throw channel.failure;
        if (this.mirror.apply(read, reading)) {
          const [listed, ...starts] = reading.starts.slice(read.sources.length);
          for (const { sources, apply } of riderReads) apply(reading.words, starts.splice(0, sources.length));
          for (let i = 0; hasContacts && i < listedCount; i++) unpackReport(reading.words, listed, i, listing.reports);
          if (hasContacts) this.listing = listing;
          if (hasContacts) this.contactCount = contactCount;
        }
        reading.release();
      };
    }
  }
}
