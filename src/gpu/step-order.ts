import type { Model } from "../../cpu-reference/model/model.ts";
import type { StepPlan } from "../../cpu-reference/step-plan.ts";
import structs from "../../shaders/common/step.wgsl?structs";
import type { Buffers } from "./buffers.ts";
import { layoutOf, Words } from "./layout.ts";

const FLOATS = ["substep", "warmStartScale", "restitutionThreshold", "maxSpeed", "cellsPerMeter"] as const;
const INTEGERS = ["typicalSizeCode", "colorRounds", "tick"] as const;
const PLAN = layoutOf(structs, "Plan", [
  ...FLOATS,
  ...INTEGERS,
  "softness.biasRate",
  "softness.massScale",
  "anchoredSoftness.biasRate",
  "anchoredSoftness.massScale",
  "gravity",
  "bodyCount",
  "colliderCount",
  "pairCapacity",
  "contactCapacity",
]);

/** All that it takes to submit a step, kept apart from the live model so that it can be submitted again. */
export class StepOrder {
  readonly tick: number;
  readonly bodyCount: number;
  readonly colliderCount: number;
  readonly substeps: number;
  readonly colorRounds: number;
  readonly bounces: boolean;
  readonly hasNewColliders: boolean;
  private readonly words = Words.allocate(PLAN.words);

  constructor(model: Model, plan: StepPlan) {
    const { f32, u32 } = this.words;
    this.tick = plan.tick;
    this.substeps = plan.substeps;
    this.colorRounds = plan.colorRounds;
    this.bounces = plan.bounces;
    this.hasNewColliders = plan.hasNewColliders;
    u32[PLAN.bodyCount] = this.bodyCount = model.bodies.slotCount;
    u32[PLAN.colliderCount] = this.colliderCount = model.colliders.slotCount;
    for (const name of FLOATS) f32[PLAN[name]] = plan[name];
    for (const name of INTEGERS) u32[PLAN[name]] = plan[name];
    f32[PLAN.gravity] = plan.gravityX;
    f32[PLAN.gravity + 1] = plan.gravityY;
    f32[PLAN["softness.biasRate"]] = plan.softness.biasRate;
    f32[PLAN["softness.massScale"]] = plan.softness.massScale;
    f32[PLAN["anchoredSoftness.biasRate"]] = plan.anchoredSoftness.biasRate;
    f32[PLAN["anchoredSoftness.massScale"]] = plan.anchoredSoftness.massScale;
  }

  /** Uploads the plan, with the capacities that the buffers have now. */
  upload(queue: GPUQueue, buffers: Buffers): void {
    this.words.u32[PLAN.pairCapacity] = buffers.capacities.pairs;
    this.words.u32[PLAN.contactCapacity] = buffers.capacities.contacts;
    queue.writeBuffer(buffers.get("plan"), 0, this.words.u32);
  }
}
