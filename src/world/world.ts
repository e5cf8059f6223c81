import { BodyField } from "../../cpu-reference/model/fields.ts";
import type { Model } from "../../cpu-reference/model/model.ts";
import { StepPlan, type StepSettings } from "../../cpu-reference/step-plan.ts";
import { between, type Check, invalid, nonNegative, vector } from "../input/checks.ts";
import { frozenVec2, type Vec2, ZERO } from "../vec2.ts";
import type { World, WorldGpu, WorldStats } from "./api.ts";
import type { Backend } from "./backend.ts";
import type { Body, BodyBatch, BodyBatchOptions, BodyOptions, FixtureOptions } from "./body-api.ts";
import { createBatch } from "./body-batch.ts";
import { bodyOptions, materialChecks, MAX_STEP, MIN_STEP, type WorldSettings } from "./option-checks.ts";
import { Registry } from "./registry.ts";
import { StateArray } from "./state-array.ts";

/** `advance` drops the time that would need more steps than this, so a slow frame cannot snowball. */
const MAX_STEPS_PER_ADVANCE = 8;
/** A step is due this share of a step early, so that frames of 1/144 s add up despite rounding. */
const DUE_TOLERANCE = 1e-6;

const stepLength = between(0, MAX_STEP);

/** A world on either back end. */
export class WorldHandle implements World {
  readonly #registry: Registry;
  readonly #settings: StepSettings;
  readonly #plan = new StepPlan();
  readonly #transforms: StateArray;
  readonly #velocities: StateArray;
  /** Time given to `advance` and not yet stepped, in steps. */
  #backlog = 0;

  /** Checks a world given to another entry point, and opens it to that. */
  static readonly registryOf: Check<Registry> = (value, name) => {
    if (value instanceof WorldHandle) return value.#registry;
    throw invalid(name, value, "a world, from createCpuWorld() or await createWorld()");
  };

  constructor(model: Model, backend: Backend, settings: WorldSettings) {
    this.#registry = new Registry(model, backend);
    this.#settings = {
      gravityX: settings.gravity?.x ?? 0,
      gravityY: settings.gravity?.y ?? -10,
      timeStep: settings.timeStep ?? 1 / 60,
      substeps: settings.substeps ?? 6,
      restitutionThreshold: settings.restitutionThreshold ?? 1,
      maxSpeed: settings.maxSpeed ?? 400,
    };
    this.#transforms = new StateArray(model, BodyField.X, 4);
    this.#velocities = new StateArray(model, BodyField.VelocityX, 3);
    model.bodies.reserve(settings.capacity?.bodies ?? 0);
    model.colliders.reserve(settings.capacity?.bodies ?? 0);
  }

  get backend(): "gpu" | "cpu" {
    return this.#registry.backend.kind;
  }

  get gpu(): WorldGpu | undefined {
    return this.#registry.backend.gpu;
  }

  get gravity(): Vec2 {
    return frozenVec2(this.#settings.gravityX, this.#settings.gravityY);
  }

  set gravity(value: Vec2) {
    this.#registry.assertAlive("world.gravity");
    ({ x: this.#settings.gravityX, y: this.#settings.gravityY } = vector(value, "world.gravity"));
  }

  get stepCount(): number {
    return this.#registry.model.stepCount;
  }

  get syncedStep(): number {
    return this.#registry.backend.syncedStep;
  }

  get stats(): WorldStats {
    const { model, bodies, backend } = this.#registry;
    return Object.freeze({
      bodies: model.bodies.liveCount,
      awakeBodies: model.bodies.liveCount - bodies.staticCount,
      fixtures: model.colliders.liveCount,
      contacts: backend.contactCount,
    });
  }

  get bodies(): Iterable<Body> {
    return Array.from(this.#registry.bodies.ids.liveSlots(), (slot) => this.#registry.body(slot));
  }

  get slotCount(): number {
    return this.#registry.model.bodies.slotCount;
  }

  get transforms(): Float32Array {
    return this.#transforms.read();
  }

  get velocities(): Float32Array {
    return this.#velocities.read();
  }

  createBody(options?: BodyOptions & Partial<FixtureOptions>): Body {
    const registry = this.#registry;
    registry.assertAlive("createBody");
    const settings = bodyOptions(options, "createBody: options");
    const { position = ZERO, angle = 0, linearVelocity = ZERO, shape } = settings;
    const strayKey = shape ? undefined : Object.keys(materialChecks).find((key) => key in settings);
    if (strayKey) throw invalid("createBody: options.shape", shape, `a shape for ${strayKey} to apply to`);
    const shapes = shape ? [shape] : [];
    registry.reserve("createBody", 1, shapes.length, shapes);
    const start = { x: position.x, y: position.y, angle, velocityX: linearVelocity.x, velocityY: linearVelocity.y };
    return registry.body(registry.bodies.create(start, settings, shape));
  }

  createBodies(options: BodyBatchOptions): BodyBatch {
    this.#registry.assertAlive("createBodies");
    return createBatch(this.#registry, options);
  }

  getBody(id: number): Body | undefined {
    if (typeof id !== "number") throw invalid("getBody: id", id, "a body's id");
    const slot = this.#registry.bodies.ids.slotOf(id);
    return slot === undefined ? undefined : this.#registry.body(slot);
  }

  step(dt: number = this.#settings.timeStep): void {
    const { model, backend } = this.#registry;
    this.#registry.assertAlive("step");
    stepLength(dt, "step: dt");
    backend.assertHealthy();
    model.stepCount++;
    if (dt < MIN_STEP) return;
    this.#plan.update(model, this.#settings, dt);
    backend.step(this.#plan);
    model.finishTick();
  }

  advance(seconds: number): void {
    const { backend } = this.#registry;
    this.#registry.assertAlive("advance");
    nonNegative(seconds, "advance: seconds");
    backend.assertHealthy();
    if (backend.beginFrame()) {
      this.#backlog += seconds / this.#settings.timeStep;
      const due = Math.floor(this.#backlog + DUE_TOLERANCE);
      this.#backlog -= due;
      for (let i = 0; i < Math.min(due, MAX_STEPS_PER_ADVANCE); i++) this.step();
    }
    backend.endFrame();
  }

  async sync(): Promise<void> {
    this.#registry.assertAlive("sync");
    await this.#registry.backend.sync();
  }

  destroy(): void {
    if (this.#registry.isDestroyed) return;
    this.#registry.isDestroyed = true;
    this.#registry.backend.destroy();
  }

  [Symbol.dispose](): void {
    this.destroy();
  }
}
