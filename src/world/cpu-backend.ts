import { CpuEngine } from "../../cpu-reference/engine.ts";
import { Reports } from "../../cpu-reference/events/reports.ts";
import { editWorld, type WorldEdit } from "../../cpu-reference/model/edit-world.ts";
import { ColliderField } from "../../cpu-reference/model/fields.ts";
import type { Model } from "../../cpu-reference/model/model.ts";
import type { Hooks } from "../../cpu-reference/narrow-phase/hooks.ts";
import { NO_COLLIDER, type QueryFilter, type RayCaster } from "../../cpu-reference/queries/cast-rays.ts";
import { StepPlan } from "../../cpu-reference/step-plan.ts";
import { captureBroadPhase, captureListing, listingOf, restoreBroadPhase } from "../snapshot/cpu-state.ts";
import type { Image } from "../snapshot/image.ts";
import { ZERO } from "../vec2.ts";
import { type Backend, crowdingError, type Listing, type StepReports } from "./backend.ts";
import type { RayHits } from "./query-api.ts";

/** The CPU engine steps the model in place, so there is nothing to send, fetch or wait for. */
export class CpuBackend implements Backend {
  readonly kind = "cpu";
  readonly gpu = undefined;
  readonly oldestReportTick = Infinity;
  readonly isStalled = false;
  onLost = undefined;
  readonly engine: CpuEngine;
  /** The plan and the origin of the last step. */
  private plan = new StepPlan();
  private steppedOrigin = ZERO;
  private hasNews = false;
  private hadReports = false;
  private listed: Listing | undefined;

  constructor(
    private readonly model: Model,
    private readonly tracksContacts: boolean,
  ) {
    this.engine = new CpuEngine(model);
  }

  get syncedStep(): number {
    return this.model.stepCount;
  }

  get contactCount(): number {
    return this.engine.coloring.contactCount;
  }

  get dueFrom(): number {
    return this.model.tick;
  }

  get hooks(): Hooks {
    return this.engine.hooks;
  }

  /** It is made when it is first asked for. */
  get listing(): Listing {
    if (!this.listed) {
      this.listed = { reports: new Reports(), tick: this.model.tick, origin: this.steppedOrigin };
      this.engine.contactReporter.listAll(this.plan, this.listed.reports);
    }
    return this.listed;
  }

  editWorld(edit: WorldEdit): void {
    editWorld(this.model, edit);
  }

  step(plan: StepPlan): void {
    if (!this.engine.step(plan)) {
      this.model.stepCount--;
      if (plan.restartsTouches) plan.listensForTouches = false;
      throw crowdingError();
    }
    this.plan = plan;
    this.steppedOrigin = this.model.origin;
    this.listed = undefined;
    // What crossed into a sensor in one step must be heard of in the next, even if that has no reports.
    const hasReports = this.engine.reports.count > 0;
    this.hasNews = this.hadReports || hasReports || plan.restartsTouches;
    this.hadReports = hasReports;
  }

  takeReports(): StepReports | undefined {
    if (!this.hasNews) return undefined;
    const { tick, stepNumber: step, restartsTouches } = this.plan;
    this.hasNews = false;
    return { reports: this.engine.reports, tick, step, origin: this.steppedOrigin, restartsTouches };
  }

  castRays(rays: ArrayLike<number>, filter: QueryFilter, hits: RayHits, caster: RayCaster): Promise<void> {
    const { ray } = caster;
    for (let i = 0; i < hits.fractions.length; i++) {
      ray.x = rays[4 * i];
      ray.y = rays[4 * i + 1];
      ray.dx = rays[4 * i + 2] - ray.x;
      ray.dy = rays[4 * i + 3] - ray.y;
      ray.normalX = ray.normalY = 0;
      const collider = caster.castNearest(filter);
      hits.fractions[i] = ray.fraction;
      hits.normals[2 * i] = ray.normalX;
      hits.normals[2 * i + 1] = ray.normalY;
      hits.bodyIndices[i] =
        collider === NO_COLLIDER ? -1 : this.model.colliders.rows[collider * ColliderField.Stride + ColliderField.Body];
    }
    return Promise.resolve();
  }

  catchUp(): Promise<void> {
    return Promise.resolve();
  }

  capture(image: Image): boolean {
    captureBroadPhase(image, this.engine.broadPhase);
    image.header.contactCount = this.contactCount;
    if (this.tracksContacts) captureListing(image, this.listing, this.model.origin);
    return true;
  }

  restore(image: Image): void {
    restoreBroadPhase(image, this.model, this.engine.broadPhase);
    this.listed = listingOf(image, this.model);
    this.engine.coloring.contactCount = image.header.contactCount;
    this.hadReports = true;
    this.hasNews = false;
  }

  beginFrame(): boolean {
    return true;
  }

  reserve(): void {}
  beginRestore(): void {}
  bodyEdited(): void {}
  colliderEdited(): void {}
  jointEdited(): void {}
  verticesEdited(): void {}
  assertHealthy(): void {}
  endFrame(): void {}
  destroy(): void {}
}
