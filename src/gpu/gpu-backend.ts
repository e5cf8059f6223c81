import { SHIFT_ORIGIN } from "../../model/constants.ts";
import type { Operands } from "../../model/edit-bodies.ts";
import { editWorld, type WorldEdit } from "../../model/edit-world.ts";
import type { Model } from "../../model/model.ts";
import type { QueryFilter } from "../../model/query-filter.ts";
import { type Listing, Reports, type StepReports } from "../../model/reports.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import type { RayHits } from "../api/queries.ts";
import type { WorldGpu } from "../api/world.ts";
import type { Backend, PartialRead, SlotCounts } from "../backend/backend.ts";
import type { Region } from "../geometry/region.ts";
import { subtract } from "../geometry/vectors.ts";
import { ZERO } from "../input/vec2.ts";
import type { Item } from "../snapshot/item.ts";
import { decodeContacts, type LastContacts } from "../snapshot/listing.ts";
import type { SnapshotData } from "../snapshot/snapshot-data.ts";
import type { BatchEdit } from "../stores/edit-listener.ts";
import type { WorldSettings } from "../stores/option-checks.ts";
import { DeviceAttributes } from "./attributes.ts";
import { BatchWriter } from "./batch-writer.ts";
import { DeviceBlasts } from "./blast.ts";
import { Channel } from "./channel.ts";
import { DeviceCopies } from "./copies.ts";
import { describeAdapter } from "./device.ts";
import { findOnDevice } from "./find-bodies.ts";
import { JointScheduler } from "./joint-schedule.ts";
import { captureDevice, restoreDevice } from "./device-state.ts";
import { firstKernelsFor, LATER_KERNELS } from "./kernels.ts";
import { Profiler } from "./profiler.ts";
import { type Delivery, PartialReader } from "./partial-reader.ts";
import { type Pipelines, pipelinesFor } from "./pipelines.ts";
import { DevicePlan } from "./plan.ts";
import { RayBatch } from "./ray-batch.ts";
import { reportSource, unpackReport } from "./report-log.ts";
import { Views } from "./views.ts";
import { WorldTables } from "./world-tables.ts";

/** Of a `capacity.contacts` hint: a pile has this many pairs of overlapping boxes per contact. */
const PAIRS_PER_CONTACT = 1.6;
/** A read-back has room for this many times the contacts last listed. If that is too few, it is done again. */
const LISTING_HEADROOM = 1.25;
const DIMENSIONS = ["bodies", "colliders", "vertices", "joints", "pairs", "contacts"] as const;

/** The host side of a GPU world. It only submits work and collects read-backs; the step runs on the device. */
export class GpuBackend implements Backend {
  readonly kind = "gpu";
  readonly hooks = undefined;
  onLost: Backend["onLost"];
  watchLoads: Backend["watchLoads"];
  listing: Listing;
  contactCount = 0;
  syncedStep = 0;
  readonly channel: Channel;
  readonly tables: WorldTables;
  readonly attributes: DeviceAttributes;
  readonly views: Views;
  readonly partialReader: PartialReader;
  private batchWriter: BatchWriter | undefined;
  private blasts: DeviceBlasts | undefined;
  private readonly adapter: WorldGpu["adapter"];
  private readonly scheduler: JointScheduler;
  /** The origin as of the last step submitted or the last restore. */
  private steppedOrigin = ZERO;
  /** From a restore until the next step, the device's count and list of contacts are of another world. */
  private isRestored = false;
  private formerCounts: [bodies: number, colliders: number] = [0, 0];
  /** The read-back that `advance` started: on its way, arrived, or none. */
  private frameRead: "pending" | Delivery | undefined;

  static async create(model: Model, device: GPUDevice, settings: WorldSettings): Promise<GpuBackend> {
    try {
      const pipelines = await pipelinesFor(device, firstKernelsFor(settings));
      // In a later turn, so that the program's first steps are submitted first.
      setTimeout(() => void pipelines.compileInBackground(LATER_KERNELS));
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
    this.channel = new Channel(model, device, pipelines, (message) => this.onLost?.(message));
    if (settings.profile && device.features.has("timestamp-query"))
      this.channel.dispatcher.profiler = new Profiler(device);
    this.scheduler = new JointScheduler(model);
    this.listing = { reports: new Reports(), tick: 0, origin: model.origin };
    this.tables = new WorldTables(model, this.channel.buffers, this.channel.send);
    this.attributes = new DeviceAttributes(model, this.channel, this.tables);
    this.views = new Views(model, this.channel, this.tables);
    this.partialReader = new PartialReader(model, this.channel, this.tables);
    const { buffers } = this.channel;
    const { bodies = 0, contacts = 0 } = settings.capacity ?? {};
    buffers.grow("bodies", bodies);
    buffers.grow("colliders", bodies);
    buffers.grow("pairs", PAIRS_PER_CONTACT * contacts);
    buffers.grow("contacts", contacts);
  }

  get gpu(): WorldGpu {
    this.tables.flush();
    const { device, buffers } = this.channel;
    const gpu = {
      device,
      adapter: this.adapter,
      transforms: buffers.get("transforms"),
      velocities: buffers.get("velocities"),
    };
    // These are made on first access, and so are not among the keys that a copy of the object would ask for.
    const onAccess = {
      info: { get: () => this.views.info },
      moves: { get: () => this.views.moves },
      loads: { get: this.watchLoads },
    };
    return Object.freeze(Object.defineProperties(gpu, onAccess) as WorldGpu);
  }

  get oldestReportTick(): number {
    return this.channel.log.oldestTick;
  }

  get isStalled(): boolean {
    return this.channel.stallError !== undefined;
  }

  get dueFrom(): number {
    return this.channel.stalledAt ?? this.model.tick;
  }

  reserve(counts: SlotCounts): void {
    const { buffers } = this.channel;
    for (const dimension of DIMENSIONS) buffers.assertFits(dimension, counts[dimension] ?? 0);
    // Rows that the device has missed would pass for its own in a larger buffer.
    if (!this.channel.isShort) for (const dimension of DIMENSIONS) buffers.grow(dimension, counts[dimension] ?? 0);
  }

  bodyEdited(slot: number, parts: number, operands: Operands | undefined): void {
    this.tables.editBody(slot, parts, operands);
  }

  batchEdited(edit: BatchEdit): void {
    (this.batchWriter ??= new BatchWriter(this.model, this.channel, this.tables.bodies)).write(edit);
  }

  /** The host's copy follows a shift at once. An explosion shows in the next read-back, so it costs the host nothing. */
  editWorld(edit: WorldEdit): void {
    this.tables.editWorld(edit);
    if (edit.kind === SHIFT_ORIGIN) editWorld(this.model, edit);
  }

  blast(...[given, fixturesOf]: Parameters<Backend["blast"]>): void {
    this.tables.flush();
    (this.blasts ??= new DeviceBlasts(this.model, this.channel)).send(given, fixturesOf);
  }

  colliderEdited(slot: number): void {
    this.tables.colliders.markChanged(slot);
  }

  jointEdited(slot: number, parts: number): void {
    this.tables.editJoint(slot, parts);
  }

  verticesEdited(first: number, count: number): void {
    for (let slot = first; slot < first + count; slot++) this.tables.vertices.markChanged(slot);
  }

  /** For the same reason this is made here. */
  createCopiesDriver(onSpeed: (id: number, speed: number) => void): DeviceCopies {
    return new DeviceCopies(this.model, this.channel, this.tables, this.views, onSpeed);
  }

  assertHealthy(): void {
    this.channel.assertHealthy();
  }

  step(plan: StepPlan, takeBack: () => void): void {
    const { model, channel, steppedOrigin, isRestored } = this;
    this.tables.flush();
    this.attributes.flush();
    const devicePlan = new DevicePlan(model, plan, this.scheduler.schedule());
    const mark = {
      tick: plan.tick,
      colliderCount: model.colliders.slotCount,
      takeBack: () => (Object.assign(this, { steppedOrigin, isRestored }), takeBack()),
    };
    if (channel.journal.addStep(devicePlan, model.colliders.liveCount, mark)) {
      channel.log.expect(plan);
      this.steppedOrigin = model.origin;
      this.isRestored = false;
    }
    this.views.refreshAll();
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
    channel.buffers.assertFits("rays", batch.itemCount);
    this.tables.flush();
    channel.send(batch);
    const copies = await channel.fetch(() => [channel.buffers.source("rayHits", batch.count)]);
    // If they were dropped, the world has stalled, which this throws; or has been restored since.
    return copies ? batch.unpack(copies[0], hits) : this.castRays(rays, filter, hits);
  }

  async findBodies(region: Region, firstVertices: number[], filter: QueryFilter): Promise<Uint32Array | undefined> {
    this.channel.assertHealthy();
    this.tables.flush();
    return findOnDevice(this.model, this.channel, region, firstVertices, filter);
  }

  async catchUp(part?: PartialRead): Promise<void> {
    (await this.read(part))();
  }

  get times(): Backend["times"] {
    return this.channel.dispatcher.profiler?.times;
  }

  syncedStepOf(slot: number): number {
    return this.partialReader.stepOf(slot) ?? this.syncedStep;
  }

  declareState(): Item<SnapshotData>[] {
    const { model, channel, tables } = this;
    const item: Item<SnapshotData, (LastContacts & { file: SnapshotData }) | undefined> = {
      capture: () => undefined,
      encode: (_, file, { waits }) => {
        const { contactCount, listing, isRestored, steppedOrigin } = this;
        tables.flush();
        const contacts = isRestored ? { contactCount, listing } : steppedOrigin;
        waits.push(captureDevice(channel, this.dueFrom, tables.bodies, file, contacts));
      },
      decode: (file, read) => ({ ...decodeContacts(file, read, model), file }),
      check() {
        if (channel.failure) throw channel.failure;
      },
      load: (saved) => this.restore(saved!.file, saved!),
    };
    return [item];
  }

  beginRestore(): void {
    this.tables.flush();
    this.channel.startAfresh();
    this.formerCounts = [this.model.bodies.slotCount, this.model.colliders.slotCount];
  }

  beginFrame(): boolean {
    if (typeof this.frameRead === "function") {
      this.frameRead();
      this.frameRead = undefined;
    }
    return !this.channel.isLagging;
  }

  endFrame(tracked: PartialRead | undefined): void {
    const readsAll = this.settings.readBack !== false;
    const isBehind = (slot: number): boolean => this.syncedStepOf(slot) !== this.model.stepCount;
    if (this.frameRead || !(readsAll ? this.syncedStep !== this.model.stepCount : tracked?.slots.some(isBehind)))
      return;
    this.frameRead = "pending";
    this.read(readsAll ? undefined : tracked).then(
      (delivery) => (this.frameRead = delivery),
      // The failure is kept, and the next step throws it.
      () => {},
    );
  }

  destroy(): void {
    this.channel.destroy();
    if (!this.settings.device) this.channel.device.destroy();
  }

  private restore(file: SnapshotData, { contactCount, listing }: LastContacts): void {
    const { model } = this;
    const [bodies, colliders, vertices, joints] = [model.bodies, model.colliders, model.vertices, model.joints].map(
      ({ slotCount }) => slotCount,
    );
    this.reserve({ bodies, colliders, vertices, joints, pairs: file.pairs.count, contacts: file.manifolds.count });
    for (let slot = 0; slot < joints; slot++) this.jointEdited(slot, 0);
    this.tables.flush();
    restoreDevice(this.channel, model, file, this.formerCounts);
    // No read-back that is on its way will be applied.
    const { clock, all } = this.tables;
    clock.applied = clock.begun = ++clock.now;
    for (const table of all) table.forgetEdits();
    this.syncedStep = model.stepCount;
    this.listing = { ...listing!, tick: model.tick };
    this.contactCount = contactCount;
    this.isRestored = true;
    void this.channel.poll();
  }

  /** A world that lacks memory is read whole. */
  private read(part: PartialRead | undefined): Promise<Delivery> {
    return part ? this.partialReader.read(part).then((delivery) => delivery ?? this.readBodies()) : this.readBodies();
  }

  /** Reads the bodies, their contacts, and every report up to their step. */
  private async readBodies(): Promise<Delivery> {
    const { model, channel, tables } = this;
    const { buffers, log } = channel;
    const { clock } = tables;
    for (;;) {
      tables.flush();
      const number = (clock.begun = ++clock.now);
      const { stepCount, origin } = model;
      const tick = this.dueFrom;
      const reads = tables.beginRead(number);
      const hasContacts = !this.isRestored;
      const listing = { reports: new Reports(), tick, origin: this.steppedOrigin };
      const room = Math.min(Math.ceil(LISTING_HEADROOM * channel.listedCount), buffers.capacities["listed contacts"]);
      const reading = await channel.read([
        reportSource(buffers.get("listed"), 0, room),
        ...reads.flatMap(({ sources }) => sources),
      ]);
      if (!reading) continue;
      const { contactCount } = reading.status;
      const listedCount = Math.min(reading.status.listedCount, buffers.capacities["listed contacts"]);
      if (hasContacts && listedCount > room) {
        reading.release();
        continue;
      }
      while (!log.isWholeBefore(tick)) (await channel.read([]))?.release();
      return () => {
        if (channel.failure) throw channel.failure;
        if (number >= clock.applied) {
          const [listed, ...starts] = reading.starts;
          for (const read of reads)
            read.apply(reading.words, starts.splice(0, read.sources.length), subtract(model.origin, origin));
          clock.applied = number;
          model.stateTick = tick;
          this.syncedStep = stepCount;
          for (let i = 0; hasContacts && i < listedCount; i++) unpackReport(reading.words, listed, i, listing.reports);
          if (hasContacts) this.listing = listing;
          if (hasContacts) this.contactCount = contactCount;
        }
        reading.release();
      };
    }
  }
}
