import { StepPlan, type StepSettings } from "../../cpu-reference/step-plan.ts";
import { between, nonNegative } from "../input/checks.ts";
import type { Events } from "./events.ts";
import type { Fields } from "./fields.ts";
import { MAX_STEP, MIN_STEP, type WorldSettings } from "./option-checks.ts";
import type { Registry } from "./registry.ts";

/** `advance` drops the time that would need more steps than this, so a slow frame cannot snowball. */
const MAX_STEPS_PER_ADVANCE = 8;
/** A step is due this share of a step early, so that frames of 1/144 s add up despite rounding. */
const DUE_TOLERANCE = 1e-6;

const stepLength = between(0, MAX_STEP);

/** Moves a world through time, and delivers the events that come of it. */
export class Stepper {
  readonly settings: StepSettings;
  /** How far from the last step but one to the last the world is drawn. */
  alpha = 1;
  private readonly plan = new StepPlan();
  /** Time given to `advance` and not yet stepped, in steps. */
  private backlog = 0;

  constructor(
    private readonly registry: Registry,
    private readonly fields: Fields,
    private readonly events: Events,
    given: WorldSettings,
  ) {
    const { unit } = registry.model;
    this.settings = {
      gravityX: given.gravity?.x ?? 0,
      gravityY: given.gravity?.y ?? -10 * unit,
      timeStep: given.timeStep ?? 1 / 60,
      substeps: given.substeps ?? 6,
      restitutionThreshold: given.restitutionThreshold ?? unit,
      maxSpeed: given.maxSpeed ?? 400 * unit,
      allowSleep: given.allowSleep ?? true,
      autoClearForces: given.autoClearForces ?? true,
      bounds: given.bounds,
      fields: [],
    };
  }

  step(dt: number): void {
    this.registry.assertAlive("step");
    stepLength(dt, "step: dt");
    this.takeStep(dt);
    this.alpha = 1;
    this.events.rethrow();
  }

  advance(seconds: number): void {
    const { registry, settings } = this;
    registry.assertAlive("advance");
    nonNegative(seconds, "advance: seconds");
    registry.backend.assertHealthy();
    const keepsUp = registry.backend.beginFrame();
    this.deliver();
    if (keepsUp) this.backlog += seconds / settings.timeStep;
    const due = Math.floor(this.backlog + DUE_TOLERANCE);
    this.backlog -= due;
    for (let i = 0; i < Math.min(due, MAX_STEPS_PER_ADVANCE) && !registry.isDestroyed; i++)
      this.takeStep(settings.timeStep);
    this.alpha = Math.max(0, this.backlog);
    registry.backend.endFrame();
    this.events.rethrow();
  }

  async sync(): Promise<void> {
    this.registry.assertAlive("sync");
    await this.registry.backend.sync();
    this.deliver();
    this.events.rethrow();
  }

  private takeStep(dt: number): void {
    const { registry, settings, plan } = this;
    const { model, backend } = registry;
    backend.assertHealthy();
    if (this.events.has("beforeStep")) this.events.emit("beforeStep", { step: model.stepCount + 1, dt });
    if (registry.isDestroyed) return;
    model.stepCount++;
    if (dt < MIN_STEP) return;
    settings.fields = this.fields.takeForStep();
    plan.update(model, settings, dt);
    backend.step(plan);
    model.finishTick();
    if (backend.kind === "cpu") this.deliver();
  }

  /** Destroys the bodies that are known to have left the bounds, step by step. */
  private deliver(): void {
    const { registry } = this;
    for (let leave; !registry.isDestroyed && (leave = registry.backend.takeLeavers());) {
      const ids = leave.ids.sort((a, b) => a - b);
      // The handlers come first, while getBody still finds the bodies.
      this.events.emit("leave", Object.freeze({ step: leave.step, ids: Object.freeze([...ids]) }));
      for (const id of ids) {
        const slot = registry.bodies.ids.slotOf(id);
        if (slot !== undefined && !registry.isDestroyed) registry.destroyBody(slot);
      }
    }
  }
}
