import { LEAST_RESTING } from "../../model/constants.ts";
import type { ForceField } from "../../model/force-field.ts";
import type { Model } from "../../model/model.ts";
import { StepPlan } from "../../model/step-plan.ts";
import structs from "../../shaders/forces/forces.wgsl?structs";
import type { Buffers } from "./buffer-table.ts";
import type { JointSchedule } from "./joint-schedule.ts";
import { layoutOf, structPacker, Words } from "./layout.ts";
import { wholeSort } from "./tree-plan.ts";

const packPlan = structPacker(structs, "Plan");
const FIELD_FLOATS = ["radius", "strength", "swirl"] as const;
const FIELD_INTEGERS = ["falloff", "mask", "wakes", "span"] as const;
const FIELD = layoutOf(structs, "ForceField", ["cell", "offset", ...FIELD_FLOATS, ...FIELD_INTEGERS]);
/** A world of up to so many bodies and colliders is solved by one workgroup. */
const SMALL_WORLD = 2048;
const NO_BOUNDS = [-3e38, -3e38, 3e38, 3e38];

let uploadCount = 0;

function packFields(fields: readonly ForceField[]): Words {
  const words = Words.allocate(fields.length * FIELD.words);
  fields.forEach((field, i) => {
    const at = i * FIELD.words;
    words.writePoint(at + FIELD.cell, at + FIELD.offset, field.position.x, field.position.y);
    for (const name of FIELD_FLOATS) words.f32[at + FIELD[name]] = field[name];
    for (const name of FIELD_INTEGERS) words.u32[at + FIELD[name]] = Number(field[name]);
  });
  return words;
}

/** A step's plan as the device takes it. It is kept apart from the live model, so that it can be submitted again. */
export class DevicePlan {
  readonly bodyCount: number;
  readonly colliderCount: number;
  /** A copy, since the world's plan is filled anew for each step. */
  readonly step: Omit<StepPlan, "update" | "describe">;
  /** These two choose among kernels, and so must follow from the world alone. */
  readonly isSmall: boolean;
  readonly integratesInColor: boolean;
  readonly mayRest: boolean;
  /** Whether the pairs that joints keep from colliding may differ from those of the last step. */
  readonly refilters: boolean;
  private readonly talliesAll: boolean;
  private readonly fields: Words;

  /** For work between steps. */
  static between(model: Model, values?: Partial<StepPlan>): DevicePlan {
    const plan = new StepPlan();
    plan.describe(model);
    return new DevicePlan(model, Object.assign(plan, { bounces: false }, values));
  }

  /** A world that has no joints has no schedule for them. */
  constructor(
    model: Model,
    plan: StepPlan,
    readonly joints?: JointSchedule,
  ) {
    this.step = Object.assign({}, plan);
    for (const name of ["softness", "anchoredSoftness", "jointSoftness"] as const)
      Object.assign(this.step, { [name]: Object.assign({}, plan[name]) });
    this.fields = packFields(plan.fields);
    this.bodyCount = model.bodies.slotCount;
    this.colliderCount = model.colliders.slotCount;
    this.isSmall = Math.max(this.bodyCount, this.colliderCount) <= SMALL_WORLD;
    this.integratesInColor = !this.isSmall && !plan.bounces && !joints;
    this.mayRest = plan.allowSleep && this.bodyCount >= LEAST_RESTING;
    this.refilters = model.jointGraph.filterChangedAt === plan.tick || model.breakableCount > 0;
    this.talliesAll = plan.contactMask !== 0 || plan.passes.some(({ readsTotals }) => readsTotals);
  }

  /** Uploads the plan, with the capacities that the buffers have now. */
  upload(buffers: Buffers, tree = wholeSort(0, 0), reportsRead = 0): void {
    const { step, bodyCount, colliderCount, integratesInColor, talliesAll } = this;
    const { bounds } = step;
    const { capacities } = buffers;
    // The sort borrows their room.
    buffers.grow("contacts", tree.sortCount / 4);
    if (this.mayRest) buffers.grow("resting pairs", capacities.pairs);
    if (step.bounces) {
      buffers.grow("bouncing bodies", bodyCount);
      buffers.grow("bouncing contacts", capacities.contacts);
    }
    if (step.bounces || step.talliesImpulses || talliesAll) buffers.grow("tallied contacts", capacities.contacts);
    if (step.talliesImpulses) buffers.grow("detours", bodyCount);
    const jointCount = this.joints?.slotCount ?? 0;
    buffers.grow("filtered pairs", jointCount + (step.switchesOff ? capacities.contacts : 0));
    const words = packPlan({
      ...step,
      ...tree,
      bodyCount,
      colliderCount,
      jointCount,
      integratesInColor,
      talliesAll,
      fieldCount: step.fields.length,
      reportsRead,
      stamp: 2 ** 31 + (uploadCount++ % 2 ** 30),
      gravity: [step.gravityX, step.gravityY],
      deepSizes: [step.deepSizesX, step.deepSizesY],
      bounds: bounds ? [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y] : NO_BOUNDS,
      pairCapacity: capacities.pairs,
      contactCapacity: capacities.contacts,
      reportCapacity: capacities.reports,
      listedCapacity: capacities["listed contacts"],
    });
    buffers.write("plan", words.u32);
    this.joints?.upload(buffers);
    if (this.step.fields.length > 0) buffers.upload("forceFields", this.fields.u32, this.step.fields.length);
  }
}
