import { CpuEngine } from "../../cpu-reference/engine.ts";
import { Reports } from "../../cpu-reference/events/reports.ts";
import { editWorld, type WorldEdit } from "../../cpu-reference/model/edit-world.ts";
import { ColliderField } from "../../cpu-reference/model/fields.ts";
import type { Model } from "../../cpu-reference/model/model.ts";
import type { Hooks } from "../../cpu-reference/narrow-phase/hooks.ts";
import { NO_COLLIDER, type QueryFilter, type RayCaster } from "../../cpu-reference/queries/cast-rays.ts";
import { StepPlan } from "../../cpu-reference/step-plan.ts";
import { ZERO } from "../vec2.ts";
import type { Backend, Listing, StepReports } from "./backend.ts";
import type { RayHits } from "./query-api.ts";

/** The CPU engine steps the model in place, so there is nothing to send, fetch or wait for. */
export class CpuBackend implements Backend {
  readonly kind = "cpu";
  readonly gpu = undefined;
  readonly oldestReportTick = Infinity;
  readonly engine: CpuEngine;
  /** The plan and the origin of the last step. */
  private plan = new StepPlan();
  private steppedOrigin = ZERO;
  private hasNews = false;
  private listed: Listing | undefined;

  constructor(private readonly model: Model) {
    this.engine = new CpuEngine(model);
  }

  get syncedStep(): number {
    return this.model.stepCount;
  }

  get contactCount(): number {
    return this.engine.coloring.contactCount;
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
    const { reports } = this.engine;
    const hadReports = reports.count > 0;
    this.engine.step(plan);
    this.plan = plan;
    this.steppedOrigin = this.model.origin;
    this.listed = undefined;
    // What crossed into a sensor in one step must be heard of in the next, even if that has no reports.
    this.hasNews = hadReports || reports.count > 0 || plan.restartsTouches;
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

  sync(): Promise<void> {
    return Promise.resolve();
  }

  beginFrame(): boolean {
    return true;
  }

  reserve(): void {}
  bodyEdited(): void {}
  colliderEdited(): void {}
  jointEdited(): void {}
  verticesEdited(): void {}
  assertHealthy(): void {}
  endFrame(): void {}
  destroy(): void {}
}
