import { BodyField } from "../../model/body-columns.ts";
import { CLEAR_FORCES, EXPLODE, MAX_SLOTS } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import type { Attribute, AttributeOptions, AttributeType } from "../api/attributes.ts";
import type { Body, BodyBatch, BodyBatchOptions, BodyOptions, FixtureOptions } from "../api/bodies.ts";
import type { Composite, Copies } from "../api/composites.ts";
import type { Contact, ContactFilter, PreSolve, WorldEvents } from "../api/events.ts";
import type { Joint, JointOptions, JointType } from "../api/joints.ts";
import type {
  Explosion,
  Fallback,
  Field,
  FieldOptions,
  SaveOptions,
  World,
  WorldGpu,
  WorldStats,
} from "../api/world.ts";
import { boolean, type Check, invalid, positive, real, text, vector, wholeBetween } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { options as optionsOf } from "../input/options.ts";
import { allowProxies, unwrap } from "../input/proxies.ts";
import { frozenVec2, type Vec2, ZERO } from "../input/vec2.ts";
import { decode, type SnapshotData } from "../snapshot/snapshot-data.ts";
import { Fields } from "../stores/fields.ts";
import { bodyOptions, materialChecks, type WorldSettings } from "../stores/option-checks.ts";
import { StateArray, writeRewoundPose, writeVelocity } from "../stores/state-array.ts";
import { createBatch } from "./body-batch.ts";
import { createJoint } from "./create-joint.ts";
import { UserHooks } from "./hooks.ts";
import { QueryingWorld } from "./queries.ts";
import { Registry } from "./registry.ts";
import { restore } from "./restore.ts";
import { save, saveSync } from "./save.ts";
import { shiftOrigin } from "./shift-origin.ts";
import { Stepper } from "./stepper.ts";

const explosionOptions = optionsOf({ position: vector, radius: positive, impulse: real });

/** A composite brings the code for copies with it, so that a program with none does not load that. */
export const REPLICATE = Symbol("replicate");

export interface Replicable {
  [REPLICATE](registry: Registry, count: number): Copies;
}

/** A world on either back end. */
export class WorldHandle extends QueryingWorld implements World {
  readonly #registry: Registry;
  readonly #fallback: Fallback | undefined;
  readonly #hooks: UserHooks;
  readonly #fields: Fields;
  readonly #stepper: Stepper;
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
    super(registry);
    this.#registry = registry;
    this.#fallback = fallback && Object.freeze(fallback);
    this.#fields = new Fields(registry);
    this.#stepper = new Stepper(registry, this.#fields, settings);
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
    restore(world.#registry, world.#stepper, snapshotData);
  }

  get backend(): "gpu" | "cpu" {
    return this.#registry.backend.kind;
  }

  get gpu(): WorldGpu | undefined {
    return this.#registry.backend.gpu;
  }

  get fallback(): Fallback | undefined {
    return this.#fallback;
  }

  get gravity(): Vec2 {
    return frozenVec2(this.#stepper.settings.gravityX, this.#stepper.settings.gravityY);
  }

  set gravity(value: Vec2) {
    this.#registry.assertOpen("world.gravity");
    const { x, y } = vector(value, "world.gravity");
    const { settings } = this.#stepper;
    if (x !== settings.gravityX || y !== settings.gravityY) this.#registry.model.wakesAll = true;
    settings.gravityX = x;
    settings.gravityY = y;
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
    const { model, fixtures, backend } = this.#registry;
    return Object.freeze({
      bodies: model.bodies.liveCount,
      awakeBodies: model.activity.awake.size,
      fixtures: fixtures.table.liveCount,
      joints: model.joints.liveCount,
      contacts: backend.contactCount,
    });
  }

  get bodies(): Iterable<Body> {
    return Array.from(this.#registry.bodies.ids.liveSlots(), (slot) => this.#registry.body(slot));
  }

  get joints(): Iterable<Joint> {
    return Array.from(this.#registry.joints.live.values(), ({ handle }) => handle);
  }

  get fields(): Iterable<Field> {
    return [...this.#fields.live.keys()];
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

  createBody(options?: BodyOptions & Partial<FixtureOptions>): Body {
    const registry = this.#registry;
    registry.assertOpen("createBody");
    const settings = bodyOptions(options, "createBody: options");
    const { position = ZERO, angle = 0, linearVelocity = ZERO, shape } = settings;
    const strayKey = shape ? undefined : Object.keys(materialChecks).find((key) => key in settings);
    if (strayKey) throw invalid("createBody: options.shape", shape, `a shape for ${strayKey} to apply to`);
    registry.reserve("createBody", 1, shape?.pieces.length ?? 0, shape ? [shape] : []);
    const start = { x: position.x, y: position.y, angle, velocityX: linearVelocity.x, velocityY: linearVelocity.y };
    return registry.body(registry.bodies.create(start, settings, shape));
  }

  createBodies(options: BodyBatchOptions): BodyBatch {
    this.#registry.assertOpen("createBodies");
    return createBatch(this.#registry, options);
  }

  getBody(id: number): Body | undefined {
    if (typeof id !== "number") throw invalid("getBody: id", id, "a body's id");
    const slot = this.#registry.bodies.ids.slotOf(id);
    return slot === undefined ? undefined : this.#registry.body(slot);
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
    const copies = (unwrap(composite) as Partial<Replicable> | undefined)?.[REPLICATE]?.(this.#registry, count);
    if (copies) return copies;
    throw invalid("replicate: composite", composite, "a composite, from createComposite or a builder");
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
    const name = "explode: options";
    const { position, radius, impulse } = explosionOptions(explosion, name);
    this.#registry.editWorld("explode", {
      kind: EXPLODE,
      position: vector(position, `${name}.position`),
      radius: positive(radius, `${name}.radius`),
      impulse: real(impulse, `${name}.impulse`),
    });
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
    // Highest first, so that new bodies take the slots from 0 up.
    for (const slot of registry.bodies.ids.liveSlots().sort().reverse()) registry.destroyBody(slot);
    for (const field of this.#fields.live.keys()) field.destroy();
    registry.plugins.destroy();
    registry.plugins.unloadedParts = [];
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
    return this.#registry.partialReads.read(bodies);
  }

  track(bodies: Iterable<Body>): () => void {
    return this.#registry.partialReads.track(bodies);
  }

  save(options?: SaveOptions): Promise<Uint8Array<ArrayBuffer>> {
    return save(this.#registry, this.#stepper, options);
  }

  saveSync(options?: SaveOptions): Uint8Array<ArrayBuffer> {
    if (this.backend === "cpu") return saveSync(this.#registry, this.#stepper, options);
    throw new ScreeError("invalid-argument", "saveSync: the world is on the GPU. Use await world.save().");
  }

  restore(snapshot: Uint8Array): void {
    this.#registry.assertOpen("restore");
    WorldHandle.load(this, decode(snapshot));
  }

  destroy(): void {
    if (this.#registry.isDestroyed) return;
    this.#registry.assertOpen("destroy");
    this.#registry.plugins.destroy();
    this.#registry.isDestroyed = true;
    this.#registry.backend.destroy();
  }

  [Symbol.dispose](): void {
    this.destroy();
  }

  /** The types of a kernel's handle follow its options, which only `World` can say. */
  async #createKernel(method: "createKernel" | "createContactKernel", options: unknown): Promise<never> {
    const serial = this.#kernelCount++;
    const { createKernel } = await import("../kernels/create-kernel.ts");
    return (await createKernel(this.#registry, method, options, serial)) as never;
  }
}
