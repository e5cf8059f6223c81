import type { Model } from "../../cpu-reference/model/model.ts";
import type { StepPlan } from "../../cpu-reference/step-plan.ts";
import { messageOf, ScreeError } from "../error.ts";
import type { WorldGpu } from "../world/api.ts";
import type { Backend, SlotCounts } from "../world/backend.ts";
import type { WorldSettings } from "../world/option-checks.ts";
import { Buffers } from "./buffers.ts";
import { describeAdapter } from "./device.ts";
import { Dispatcher } from "./dispatcher.ts";
import { EditRecorder } from "./edits.ts";
import { Journal } from "./journal.ts";
import { Mirror } from "./mirror.ts";
import { type Pipelines, pipelinesFor } from "./pipelines.ts";
import { Reader, type Reading } from "./read-back.ts";
import { StepOrder } from "./step-order.ts";

/** While a poll has waited longer than this, `advance` submits no more steps, ms. */
const MAX_LAG = 100;
/** Of a `capacity.contacts` hint: a pile has this many pairs of overlapping boxes per contact. */
const PAIRS_PER_CONTACT = 1.6;
const MODEL_DIMENSIONS = ["bodies", "colliders", "vertices"] as const;

/** A read-back of the bodies that has arrived. Calling it applies it. */
type Delivery = () => void;

/** The host side of a GPU world. It only submits work and collects read-backs; the step runs on the device. */
export class GpuBackend implements Backend {
  readonly kind = "gpu";
  readonly buffers: Buffers;
  readonly dispatcher: Dispatcher;
  readonly journal: Journal;
  private readonly adapter: WorldGpu["adapter"];
  private readonly edits: EditRecorder;
  private readonly reader: Reader;
  private readonly mirror: Mirror;
  private failure: ScreeError | undefined;
  private isPolling = false;
  private isLagging = false;
  /** The read-back that `advance` started: on its way, arrived, or none. */
  private frameRead: "pending" | Delivery | undefined;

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
    pipelines: Pipelines,
    private readonly settings: WorldSettings,
  ) {
    this.adapter = describeAdapter(device.adapterInfo);
    this.buffers = new Buffers(device, (error) => (this.failure ??= error));
    this.dispatcher = new Dispatcher(device, pipelines, this.buffers);
    this.journal = new Journal(device.queue, this.buffers, this.dispatcher);
    this.reader = new Reader(device, this.buffers);
    this.mirror = new Mirror(model);
    this.edits = new EditRecorder(model, (list) => {
      if (!this.failure) this.journal.add(list);
    });
    const { bodies = 0, contacts = 0 } = settings.capacity ?? {};
    this.buffers.grow("bodies", bodies);
    this.buffers.grow("colliders", bodies);
    this.buffers.grow("pairs", PAIRS_PER_CONTACT * contacts);
    this.buffers.grow("contacts", contacts);
  }

  get gpu(): WorldGpu {
    this.edits.flush();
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

  reserve(counts: SlotCounts): void {
    for (const dimension of MODEL_DIMENSIONS) this.buffers.assertFits(dimension, counts[dimension]);
    for (const dimension of MODEL_DIMENSIONS) this.buffers.grow(dimension, counts[dimension]);
  }

  bodyEdited(slot: number, parts: number): void {
    this.edits.recordBody(slot, parts);
    this.mirror.noteWrite(slot, parts);
  }

  colliderEdited(slot: number): void {
    this.edits.recordCollider(slot);
  }

  verticesEdited(first: number, count: number): void {
    this.edits.recordVertices(first, count);
  }

  assertHealthy(): void {
    if (this.failure) throw this.failure;
  }

  step(plan: StepPlan): void {
    this.edits.flush();
    this.journal.expect(this.model.colliders.liveCount);
    this.journal.add(new StepOrder(this.model, plan));
    void this.poll();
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
    this.reader.destroy();
    this.dispatcher.destroy();
    this.buffers.destroy();
    if (!this.settings.device) this.device.destroy();
  }

  /** Watches for overflow until all that was submitted is known to have run. One poll is out at a time. */
  private async poll(): Promise<void> {
    if (this.isPolling) return;
    this.isPolling = true;
    while (!this.journal.isConfirmed && !this.failure) {
      const timer = setTimeout(() => (this.isLagging = true), MAX_LAG);
      // A failure is kept, which ends the loop.
      (await this.read(0).catch(() => undefined))?.release();
      clearTimeout(timer);
      this.isLagging = false;
    }
    this.isPolling = false;
  }

  private async readBodies(): Promise<Delivery> {
    for (;;) {
      this.edits.flush();
      const number = this.mirror.begin();
      const step = this.model.stepCount;
      const reading = await this.read(this.model.bodies.slotCount);
      if (!reading) continue;
      return () => {
        this.assertHealthy();
        this.mirror.apply(reading, number, step);
        reading.release();
      };
    }
  }

  /** Reads the device after all work so far. If that work had halted, replays it and returns nothing. */
  private async read(bodyCount: number): Promise<Reading | undefined> {
    const { journal } = this;
    const { length, replays } = journal;
    this.assertHealthy();
    try {
      const reading = await this.reader.read(bodyCount);
      this.assertHealthy();
      if (reading.status.haltedAt === 0) {
        journal.confirm(reading.status, length);
        return reading;
      }
      reading.release();
      if (replays === journal.replays) journal.recover(reading.status);
      return undefined;
    } catch (cause) {
      const message = `The GPU device was lost (${messageOf(cause)}). Create a new world on a new device or on the CPU.`;
      throw (this.failure ??= cause instanceof ScreeError ? cause : new ScreeError("device-lost", message, { cause }));
    }
  }
}
