import type { ForceField } from "../../cpu-reference/forces/force-field.ts";
import type { Model } from "../../cpu-reference/model/model.ts";
import type { StepPlan } from "../../cpu-reference/step-plan.ts";
import structs from "../../shaders/forces/forces.wgsl?structs";
import type { Buffers } from "./buffer-table.ts";
import type { JointSchedule } from "./joint-schedule.ts";
import { layoutOf, Words } from "./layout.ts";
import type { Ride } from "./rider.ts";

const FLOATS = [
  "unit",
  "substep",
  "stepRate",
  "warmStartScale",
  "keptShare",
  "restitutionThreshold",
  "hitThreshold",
  "maxSpeed",
  "cellsPerUnit",
] as const;
const INTEGERS = [
  "typicalSizeCode",
  "colorRounds",
  "substeps",
  "tick",
  "stepNumber",
  "hasEdits",
  "isShifted",
  "wakesAll",
  "autoClearForces",
  "restartsTouches",
  "reports",
] as const;
const SOFTNESSES = ["softness", "anchoredSoftness", "jointSoftness"] as const;
const PLAN = layoutOf(structs, "Plan", [
  ...FLOATS,
  ...INTEGERS,
  ...SOFTNESSES.flatMap((name) => [`${name}.biasRate`, `${name}.massScale`] as const),
  "bounds",
  "gravity",
  "fieldCount",
  "bodyCount",
  "colliderCount",
  "jointCount",
  "pairCapacity",
  "contactCapacity",
  "reportCapacity",
  "listedCapacity",
  "reportsRead",
]);
const FIELD = layoutOf(structs, "ForceField", [
  "cell",
  "offset",
  "radius",
  "strength",
  "swirl",
  "falloff",
  "mask",
  "wakes",
  "span",
]);
const NO_BOUNDS = [-3e38, -3e38, 3e38, 3e38];

function packFields(fields: readonly ForceField[]): Words {
  const words = Words.allocate(fields.length * FIELD.words);
  fields.forEach((field, i) => {
    const at = i * FIELD.words;
    words.writePoint(at + FIELD.cell, at + FIELD.offset, field.position.x, field.position.y);
    for (const name of ["radius", "strength", "swirl"] as const) words.f32[at + FIELD[name]] = field[name];
    for (const name of ["falloff", "mask", "wakes", "span"] as const) words.u32[at + FIELD[name]] = Number(field[name]);
  });
  return words;
}

/** A step's plan as the device takes it. It is kept apart from the live model, so that it can be submitted again. */
export class DevicePlan {
  readonly bodyCount: number;
  readonly colliderCount: number;
  /** A copy, of which only the plain values may be read. */
  readonly step: Omit<StepPlan, (typeof SOFTNESSES)[number] | "update" | "describe" | "keep">;
  private readonly words = Words.allocate(PLAN.words);
  private readonly fields: Words;

  /** A world that has no joints has no schedule for them. */
  constructor(
    model: Model,
    plan: StepPlan,
    readonly joints?: JointSchedule,
    readonly rides: readonly Ride[] = [],
  ) {
    const { f32, u32 } = this.words;
    const { bounds } = plan;
    this.step = Object.assign({}, plan);
    this.fields = packFields(plan.fields);
    u32[PLAN.bodyCount] = this.bodyCount = model.bodies.slotCount;
    u32[PLAN.colliderCount] = this.colliderCount = model.colliders.slotCount;
    u32[PLAN.jointCount] = joints?.slotCount ?? 0;
    u32[PLAN.fieldCount] = plan.fields.length;
    for (const name of FLOATS) f32[PLAN[name]] = plan[name];
    for (const name of INTEGERS) u32[PLAN[name]] = Number(plan[name]);
    f32.set([plan.gravityX, plan.gravityY], PLAN.gravity);
    f32.set(bounds ? [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y] : NO_BOUNDS, PLAN.bounds);
    for (const name of SOFTNESSES) {
      f32[PLAN[`${name}.biasRate`]] = plan[name].biasRate;
      f32[PLAN[`${name}.massScale`]] = plan[name].massScale;
    }
  }

  /** Uploads the plan, with the capacities that the buffers have now. */
  upload(buffers: Buffers, reportsRead = 0): void {
    this.words.u32[PLAN.reportsRead] = reportsRead;
    this.words.u32[PLAN.reportCapacity] = buffers.capacities.reports;
    this.words.u32[PLAN.listedCapacity] = buffers.capacities["listed contacts"];
    this.words.u32[PLAN.pairCapacity] = buffers.capacities.pairs;
    this.words.u32[PLAN.contactCapacity] = buffers.capacities.contacts;
    buffers.write("plan", this.words.u32);
    this.joints?.upload(buffers);
    for (const ride of this.rides) ride.upload();
    if (this.step.fields.length === 0) return;
    buffers.grow("fields", this.step.fields.length);
    buffers.write("forceFields", this.fields.u32);
  }
}
