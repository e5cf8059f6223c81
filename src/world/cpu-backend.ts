import { CpuEngine } from "../../cpu-reference/engine.ts";
import { editWorld, type WorldEdit } from "../../cpu-reference/model/edit-world.ts";
import { ColliderField } from "../../cpu-reference/model/fields.ts";
import type { Model } from "../../cpu-reference/model/model.ts";
import { NO_COLLIDER, type QueryFilter, type RayCaster } from "../../cpu-reference/queries/cast-rays.ts";
import type { StepPlan } from "../../cpu-reference/step-plan.ts";
import type { Backend, Leave } from "./backend.ts";
import type { RayHits } from "./query-api.ts";

/** The CPU engine steps the model in place, so there is nothing to send, fetch or wait for. */
export class CpuBackend implements Backend {
  readonly kind = "cpu";
  readonly gpu = undefined;
  readonly engine: CpuEngine;

  constructor(private readonly model: Model) {
    this.engine = new CpuEngine(model);
  }

  get syncedStep(): number {
    return this.model.stepCount;
  }

  get contactCount(): number {
    return this.engine.coloring.contactCount;
  }

  editWorld(edit: WorldEdit): void {
    editWorld(this.model, edit);
  }

  step(plan: StepPlan): void {
    this.engine.step(plan);
  }

  takeLeavers(): Leave | undefined {
    const { leavers } = this.engine;
    return leavers.length > 0 ? { step: this.model.stepCount, ids: leavers.splice(0) } : undefined;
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
  verticesEdited(): void {}
  assertHealthy(): void {}
  endFrame(): void {}
  destroy(): void {}
}
