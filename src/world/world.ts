import { BodyField } from "../../model/body-columns.ts";
import { CLEAR_FORCES, MAX_SLOTS } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import type { Attribute, AttributeOptions, AttributeType } from "../api/attributes.ts";
import type { Body, BodyBatch, BodyBatchOptions, CreateBodyOptions } from "../api/bodies.ts";
import type { Composite, Copies } from "../api/composites.ts";
import type { Contact, ContactFilter, PreSolve, WorldEvents } from "../api/events.ts";
import type { Joint, JointOptions, JointType } from "../api/joints.ts";
import type {
  Checkpoint,
  Explosion,
  Fallback,
  Field,
  FieldOptions,
  SaveOptions,
  World,
  WorldGpu,
  WorldStats,
} from "../api/world.ts";
import { boolean, type Check, invalid, text, vector, wholeBetween } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { nameHandles } from "../input/inspect.ts";
import { allowProxies, unwrap } from "../input/proxies.ts";
import { type Vec2, ZERO } from "../input/vec2.ts";
import { decode, type SnapshotData } from "../snapshot/snapshot-data.ts";
import { Fields } from "../stores/fields.ts";
import { bodyOptions, materialChecks, type WorldSettings } from "../stores/option-checks.ts";
import { StateArray, writeRewoundPose, writeVelocity } from "../stores/state-array.ts";
import { createBatch } from "./body-batch.ts";
import { createJoint } from "./create-joint.ts";
import { explode } from "./explode.ts";
import { UserHooks } from "./hooks.ts";
import { Registry } from "./registry.ts";
import { shiftOrigin } from "./shift-origin.ts";
import { WorldState } from "./state.ts";
import { Stepper } from "./stepper.ts";
import { WorldProperties } from "./world-properties.ts";

/** A world on either back end. */
export class WorldHandle extends WorldProperties implements World {
  static {
    nameHandles(this, "World", ["backend", "stepCount", "gravity", "timeStep", "stats"]);
  }

  readonly #registry: Registry;
  readonly #fallback: Fallback | undefined;
  readonly #hooks: UserHooks;
  readonly #fields: Fields;
  readonly #stepper: Stepper;
  readonly #state: WorldState;
  readonly #transforms: StateArray;
  readonly #velocities: StateArray;
  #kernelCount = 0;

  /** Checks a world given to another entry point, and opens it to that. */
  static readonly registryOf: Check<Registry> = (value, name) => {
    if (value instanceof WorldHandle) return unwrap(value).#registry;
    throw invalid(name, value, "a world, from createCpuWorld() or await createWorld()");
  };

  constructor(model: Model, backend: Registry["backend"], settings: WorldSettings, fallback?: Fallback) {
    const registry = new Registry(model, backend, settings);
    const fields = new Fields(registry);
    const stepper = new Stepper(registry, fields, settings);
    super(registry, stepper, settings);
    this.#registry = registry;
    this.#fallback = fallback && Object.freeze(fallback);
    this.#fields = fields;
    this.#stepper = stepper;
    this.#state = new WorldState(registry, stepper);
    this.#hooks = new UserHooks(registry);
    this.#transforms = new StateArray(model, writeRewoundPose);
    this.#velocities = new StateArray(model, writeVelocity);
    model.bodies.reserve(settings.capacity?.bodies ?? 0);
    model.colliders.reserve(settings.capacity?.bodies ?? 0);
    backend.onLost = (message) => {
      registry.handlers.post("deviceLost", { message });
      registry.handlers.drain();
    };
    backend.watchLoads = () => (registry.attributes.watchLoads(backend), registry.attributes.loads.buffer!);
    allowProxies(this);
  }

  /** For a world that is being loaded, whose snapshot has been read already. */
  static load(world: WorldHandle, snapshotData: SnapshotData): void {
    world.#state.restore(snapshotData);
  }

  get gpu(): WorldGpu | undefined {
    return this.#registry.backend.gpu;
  }

  get fallback(): Fallback | undefined {
    return this.#fallback;
  }

  get stepCount(): number {
    return this.#registry.model.stepCount;
  }

  get syncedStep(): number {
    return this.#registry.backend.syncedStep;
  }

  get alpha(): number {
    return this.#stepper.alpha;
  }

  get stats(): WorldStats {
    const { model, bodies, fixtures, backend } = this.#registry;
    return Object.freeze({
      bodies: model.bodies.liveCount - Number(bodies.ids.slotOf(bodies.groundId) !== undefined),
      awakeBodies: model.activity.simulated.size + model.activity.resting.size,
      simulatedBodies: model.activity.simulated.size,
      fixtures: fixtures.table.liveCount,
      joints: model.joints.liveCount,
      contacts: backend.contactCount,
      ...backend.times,
    });
  }

  get bodies(): Iterable<Body> {
    const { ids, groundId } = this.#registry.bodies;
    return Array.from(ids.liveSlots(), (slot) => this.#registry.body(slot)).filter(({ id }) => id !== groundId);
  }

  get joints(): Iterable<Joint> {
    return Array.from(this.#registry.joints.live.values(), ({ handle }) => handle);
  }

  get fields(): Iterable<Field> {
    return Array.from(this.#fields.live.keys(), ({ handle }) => handle);
  }

  get contacts(): readonly Contact[] {
    return this.#registry.contacts.read("world.contacts");
  }

  get preSolve(): PreSolve | undefined {
    return this.#hooks.preSolve;
  }

  set preSolve(hook: PreSolve | undefined) {
    this.#hooks.setPreSolve(hook ?? undefined);
  }

  get contactFilter(): ContactFilter | undefined {
    return this.#hooks.contactFilter;
  }

  set contactFilter(hook: ContactFilter | undefined) {
    this.#hooks.setContactFilter(hook ?? undefined);
  }

  get slotCount(): number {
    return this.#registry.model.bodies.slotCount;
  }

  get transforms(): Float32Array {
    return this.#transforms.read(1 - this.alpha);
  }

  get velocities(): Float32Array {
    return this.#velocities.read(0);
  }

  createBody(options?: CreateBodyOptions): Body {
    const registry = this.#registry;
    registry.assertOpen("createBody");
    const settings = bodyOptions(options, "createBody: options");
    const { position = ZERO, angle = 0, linearVelocity = ZERO, shape } = settings;
    const strayKey =
      (shape ?? settings.shapes) ? undefined : Object.keys(materialChecks).find((key) => key in settings);
    if (strayKey) throw invalid("createBody: options.shape", shape, `a shape for ${strayKey} to apply to`);
    const shapes = [...(shape ? [shape] : []), ...(settings.shapes ?? [])];
    registry.reserve(
      "createBody",
      1,
      shapes.reduce((sum, { pieces }) => sum + pieces.length, 0),
      shapes,
    );
    const start = { x: position.x, y: position.y, angle, velocityX: linearVelocity.x, velocityY: linearVelocity.y };
    return registry.body(registry.bodies.create(start, settings, shapes));
  }

  createBodies(options: BodyBatchOptions): BodyBatch {
    this.#registry.assertOpen("createBodies");
    return createBatch(this.#registry, options);
  }

  getBody(id: number): Body | undefined {
    if (typeof id !== "number") throw invalid("getBody: id", id, "a body's id");
    return this.#registry.findBody(id);
  }

  bodyAt(index: number): Body | undefined {
    const { bodies } = this.#registry.model;
    if (!Number.isInteger(index)) throw invalid("bodyAt: index", index, "a body's index");
    return bodies.rowsFor(index)[index * BodyField.Stride + BodyField.Id] > 0 ? this.#registry.body(index) : undefined;
  }

  createAttribute<Name extends string, Type extends AttributeType = "f32">(
    name: Name,
    options?: AttributeOptions<Type>,
  ): Attribute<Type, Name> {
    return this.#registry.attributes.create(name, options) as Attribute<Type, Name>;
  }

  getAttribute(name: string): Attribute | undefined {
    return this.#registry.attributes.get(text(name, "getAttribute: name"));
  }

  createKernel(options: unknown): Promise<never> {
    return this.#createKernel("createKernel", options);
  }

  createContactKernel(options: unknown): Promise<never> {
    return this.#createKernel("createContactKernel", options);
  }

  createJoint<Type extends JointType>(options: JointOptions<Type> & { type: Type }): Joint<Type> {
    this.#registry.assertOpen("createJoint");
    return createJoint(this.#registry, options).handle as unknown as Joint<Type>;
  }

  getJoint(id: number): Joint | undefined {
    if (typeof id !== "number") throw invalid("getJoint: id", id, "a joint's id");
    return this.#registry.joints.live.get(id)?.handle;
  }

  replicate(composite: Composite, count: number): Copies {
    this.#registry.assertOpen("replicate");
    wholeBetween(1, MAX_SLOTS)(count, "replicate: count");
    const copies = this.#registry.replicate?.(unwrap(composite), count);
    if (copies) return copies;
    throw invalid("replicate: composite", composite, "a composite of this world, from createComposite or a builder");
  }

  nextGroup(nonColliding = false): number {
    return (boolean(nonColliding, "nextGroup: nonColliding") ? -1 : 1) * ++this.#registry.groupCount;
  }

  nextCategory(): number {
    if (this.#registry.categoryCount < 31) return (1 << ++this.#registry.categoryCount) >>> 0;
    throw new ScreeError(
      "limit-exceeded",
      "nextCategory: all 32 categories are taken. Use groups, or share a category.",
    );
  }

  createField(options: FieldOptions): Field {
    this.#registry.assertOpen("createField");
    return this.#fields.create(options);
  }

  explode(explosion: Explosion): void {
    explode(this.#registry, explosion);
  }

  clearForces(): void {
    this.#registry.editWorld("clearForces", { kind: CLEAR_FORCES, position: ZERO, radius: 0, impulse: 0 });
  }

  shiftOrigin(offset: Vec2): void {
    shiftOrigin(this.#registry, this.#stepper, vector(offset, "shiftOrigin: offset"));
  }

  clear(): void {
    const registry = this.#registry;
    registry.assertOpen("clear");
    this.#state.items.clear();
    registry.handlers.flush();
  }

  on<Name extends keyof WorldEvents>(name: Name, handler: (event: WorldEvents[Name]) => void): () => void {
    this.#registry.assertAlive("on");
    return this.#registry.handlers.on(name, handler);
  }

  step(dt: number = this.#stepper.settings.timeStep): void {
    this.#stepper.step(dt);
  }

  advance(seconds: number): void {
    this.#stepper.advance(seconds);
  }

  sync(): Promise<void> {
    return this.#stepper.sync();
  }

  read(bodies: Iterable<Body>): Promise<void> {
    return this.#stepper.partialReads.read(bodies);
  }

  track(bodies: Iterable<Body>): () => void {
    return this.#stepper.partialReads.track(bodies);
  }

  save(options?: SaveOptions): Promise<Uint8Array<ArrayBuffer>> {
    return this.#state.save(options);
  }

  saveSync(options?: SaveOptions): Uint8Array<ArrayBuffer> {
    if (this.backend === "cpu") return this.#state.saveSync(options);
    throw new ScreeError("invalid-argument", "saveSync: the world is on the GPU. Use await world.save().");
  }

  restore(snapshot: Uint8Array): void {
    this.#registry.assertOpen("restore");
    WorldHandle.load(this, decode(snapshot));
  }

  checkpoint(reuse?: Checkpoint): Checkpoint {
    return this.#stateOnCpu("checkpoint").checkpoint(reuse);
  }

  rewind(mark: Checkpoint): void {
    this.#stateOnCpu("rewind").rewind(mark);
  }

  checksum(): number {
    this.#registry.assertAlive("checksum");
    return this.#state.checksum();
  }

  destroy(): void {
    if (this.#registry.isDestroyed) return;
    this.#registry.assertOpen("destroy");
    this.#state.items.destroy();
    this.#registry.isDestroyed = true;
    this.#registry.backend.destroy();
  }

  [Symbol.dispose](): void {
    this.destroy();
  }

  #stateOnCpu(method: string): WorldState {
    this.#registry.assertOpen(method);
    if (this.backend === "cpu") return this.#state;
    throw new ScreeError(
      "invalid-argument",
      `${method}: the world is on the GPU. Use save and restore, or createCpuWorld.`,
    );
  }

  /** The types of a kernel's handle follow its options, which only `World` can say. */
  async #createKernel(method: "createKernel" | "createContactKernel", options: unknown): Promise<never> {
    const serial = this.#kernelCount++;
    const { createKernel } = await import("../kernels/create-kernel.ts");
    return (await createKernel(this.#registry, method, options, serial)) as never;
  }
}
