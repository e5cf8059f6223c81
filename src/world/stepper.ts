import { LEFT, LISTED, RAN_AWAY } from "../../model/constants.ts";
import type { StepPlan, StepSettings } from "../../model/step-plan.ts";
import { between, nonNegative } from "../input/checks.ts";
import type { Fields } from "../stores/fields.ts";
import { MAX_STEP, MIN_STEP, type WorldSettings } from "../stores/option-checks.ts";
import { aimAtTargets, arriveAtTargets, takeBackAims } from "../stores/targets.ts";
import { Delivery } from "./delivery.ts";
import { PartialReads } from "./partial-reads.ts";
import type { PluginStep } from "./plugin.ts";
import type { Registry } from "./registry.ts";

/** `advance` drops the time that would need more steps than this, so a slow frame cannot snowball. */
const MAX_STEPS_PER_ADVANCE = 8;
/** A step is due this share of a step early, so that frames of 1/144 s add up despite rounding. */
const DUE_TOLERANCE = 1e-6;

const NO_STEPS: readonly PluginStep[] = [];

const namesColliders = (step: PluginStep): boolean => step.namesColliders;
const stepLength = between(0, MAX_STEP);

function settingsOf(given: WorldSettings, unit: number): StepSettings {
  return {
    gravityX: given.gravity?.x ?? 0,
    gravityY: given.gravity?.y ?? -10 * unit,
    timeStep: given.timeStep ?? 1 / 60,
    substeps: given.substeps ?? 6,
    restitutionThreshold: given.restitutionThreshold ?? unit,
    hitThreshold: given.hitThreshold ?? unit,
    continuous: given.continuous ?? true,
    reports: 0,
    isHooked: false,
    maxSpeed: given.maxSpeed ?? 400 * unit,
    allowSleep: given.allowSleep ?? true,
    autoClearForces: given.autoClearForces ?? true,
    bounds: given.bounds,
    fields: [],
    passes: [],
  };
}

/** Moves a world through time, and delivers the events that come of it. */
export class Stepper {
  settings: StepSettings;
  /** How far from the last step but one to the last the world is drawn. */
  alpha = 1;
  readonly plan: StepPlan;
  readonly delivery: Delivery;
  readonly partialReads: PartialReads;
  /** Time given to `advance` and not yet stepped, in steps. */
  private backlog = 0;

  constructor(
    private readonly registry: Registry,
    readonly fields: Fields,
    given: WorldSettings,
  ) {
    this.plan = registry.plan;
    this.delivery = new Delivery(registry);
    this.partialReads = new PartialReads(registry);
    this.settings = settingsOf(given, registry.model.unit);
  }

  /** The options that would give its settings. */
  get options(): WorldSettings {
    const { gravityX: x, gravityY: y, reports: _r, isHooked: _h, fields: _f, passes: _p, ...rest } = this.settings;
    return { ...rest, gravity: { x, y } };
  }

  set options(given: WorldSettings) {
    this.settings = settingsOf(given, this.registry.model.unit);
    this.registry.bodies.allowsSleep = this.settings.allowSleep;
  }

  step(dt: number): void {
    this.registry.assertWhole("step");
    stepLength(dt, "step: dt");
    this.takeStep(dt);
    this.alpha = 1;
    this.delivery.postRefusal();
    this.registry.handlers.rethrow();
  }

  advance(seconds: number): void {
    const { registry } = this;
    registry.assertWhole("advance");
    nonNegative(seconds, "advance: seconds");
    registry.backend.assertHealthy();
    const keepsUp = registry.backend.beginFrame();
    this.delivery.deliver();
    if (keepsUp) this.backlog += seconds / this.settings.timeStep;
    const due = Math.floor(this.backlog + DUE_TOLERANCE);
    this.backlog -= due;
    for (let i = 0; i < Math.min(due, MAX_STEPS_PER_ADVANCE) && !registry.isDestroyed; i++)
      this.takeStep(this.settings.timeStep);
    this.alpha = Math.max(0, this.backlog);
    registry.backend.endFrame(this.partialReads.tracked);
    this.delivery.postRefusal();
    this.registry.handlers.rethrow();
  }

  async sync(): Promise<void> {
    this.registry.assertOpen("sync");
    await this.registry.backend.catchUp();
    this.delivery.postRefusal();
    this.deliver();
    this.registry.backend.assertHealthy();
  }

  deliver(): void {
    this.delivery.deliver();
    this.registry.handlers.rethrow();
  }

  /** Returns what gives the next step all that the one which has just been counted would have used up. */
  private markPlan(): () => void {
    const { plan, fields } = this;
    const { model } = this.registry;
    const { keptSubstep, listensForTouches, hadReporters, watched } = plan;
    const { stepCount, tick, renewedCount, isShifted, wakesAll } = model;
    const { stepped } = fields;
    return () => {
      Object.assign(plan, { keptSubstep, listensForTouches, hadReporters, watched });
      fields.takeBack(stepped);
      model.stepCount = stepCount - 1;
      if (model.tick > tick) model.renewedCount += renewedCount;
      model.isShifted ||= isShifted;
      model.wakesAll ||= wakesAll;
    };
  }

  private takeStep(dt: number): void {
    const { registry, plan } = this;
    const { model, backend, handlers } = registry;
    backend.assertHealthy();
    if (handlers.has("beforeStep")) handlers.post("beforeStep", { step: model.stepCount + 1, dt });
    handlers.drain();
    if (registry.isDestroyed) return;
    const { settings } = this;
    model.stepCount++;
    if (dt < MIN_STEP) return;
    const takeBackPlan = this.markPlan();
    const takeBackRide = registry.ride?.(dt);
    const aims = registry.bodies.targets.size > 0 ? aimAtTargets(model, registry.bodies, dt) : undefined;
    settings.fields = this.fields.takeForStep();
    settings.reports =
      handlers.wanted | RAN_AWAY | (settings.bounds ? LEFT : 0) | (registry.contacts.isTracked ? LISTED : 0);
    settings.isHooked = (backend.hooks?.filter ?? backend.hooks?.preSolve) !== undefined;
    const { list: plugins } = registry.plugins;
    const steps = plugins.length > 0 ? plugins.flatMap((plugin) => plugin.prepare(settings, dt) ?? []) : NO_STEPS;
    const kernels = registry.kernels?.prepare(settings, dt);
    const loads = registry.attributes.prepare();
    settings.passes = (loads ?? kernels) ? [...steps, loads, kernels].filter((passes) => passes !== undefined) : steps;
    plan.update(model, settings, dt);
    if (plan.reports & handlers.wanted || steps.some(namesColliders)) registry.tombstones.watchedAt = plan.tick;
    backend.step(plan, () => {
      for (const step of steps) step.undo?.();
      if (aims) takeBackAims(model, registry.bodies, aims, backend.kind === "gpu");
      takeBackRide?.();
      takeBackPlan();
    });
    model.finishTick();
    if (aims) arriveAtTargets(model, registry.bodies, aims, dt);
    if (backend.kind === "cpu") this.delivery.deliver();
    for (const plugin of registry.plugins.list) plugin.finishStep();
    handlers.drain();
  }
}
