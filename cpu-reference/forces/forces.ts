import { BodyField } from "../../model/body-columns.ts";
import { centerX, centerY } from "../../model/center.ts";
import { AWAKE, DYNAMIC, GONE, LABEL_LIMIT } from "../../model/constants.ts";
import { thaw } from "../../model/edit-bodies.ts";
import type { ForceField } from "../../model/force-field.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import { Pull } from "./pull.ts";

/** What each substep does to a body before any contact: v becomes (v + gain) · kept. */
export const enum DriveField {
  GainX,
  GainY,
  /** An angular impulse, since the solver may have raised the body's inertia, N·m·s. */
  Twist,
  LinearKept,
  AngularKept,
  Stride,
}

/**
 * Gravity, applied forces, fields and damping.
 *
 * n substeps of length h under one acceleration move a body as if it drifted for h (n - 1) / 2, took the whole kick,
 * and drifted on. So a field is measured where that kick falls. The step is then symplectic, and an orbit keeps its size.
 */
export class Forces {
  /** Rows of `DriveField`, valid for awake dynamic bodies. */
  rows = new Float64Array(0);
  private readonly pull = new Pull();
  /** For how long a body drifts before a field is measured, s. */
  private drift = 0;

  /** Thaws what a changed field reaches, and sets its wake flags. */
  wakeSleepers(model: Model, plan: StepPlan): void {
    const { activity } = model;
    const { islands } = activity;
    const { slots, count } = activity.movable.list();
    const { fields } = plan;
    this.drift = 0;
    for (let place = 0; place < count; place++) {
      const slot = slots[place];
      for (let i = 0; i < fields.length && (islands[slot] < GONE || islands[slot] === AWAKE); i++) {
        if (!fields[i].wakes || !this.measure(fields[i], model, slot)) {
          i += fields[i].span;
        } else if (fields[i].span === 0) {
          thaw(model, slot);
          if (islands[slot] < LABEL_LIMIT) activity.setWakeFlag(islands[slot], model.tick);
        }
      }
    }
  }

  update(model: Model, plan: StepPlan): void {
    const bodies = model.bodies.rows;
    const { slots: simulated, count: simulatedCount } = model.activity.simulated;
    const rows = (this.rows = withRoom(this.rows, model.bodies.slotCount * DriveField.Stride));
    this.drift = (plan.substep * (plan.substeps - 1)) / 2;
    for (let i = 0; i < simulatedCount; i++) {
      const body = simulated[i] * BodyField.Stride;
      const inverseMass = bodies[body + BodyField.InverseMass];
      let x = bodies[body + BodyField.GravityScale] * plan.gravityX + inverseMass * bodies[body + BodyField.ForceX];
      let y = bodies[body + BodyField.GravityScale] * plan.gravityY + inverseMass * bodies[body + BodyField.ForceY];
      for (let field = 0; field < plan.fields.length; field++) {
        const { span } = plan.fields[field];
        if (!this.measure(plan.fields[field], model, simulated[i])) {
          field += span;
        } else if (span === 0) {
          x += this.pull.x;
          y += this.pull.y;
        }
      }
      // In slow motion by s, a substep lasts s h for the body, and its velocity shows as s v.
      const ownSubstep = inverseMass === 0 ? 0 : plan.substep * bodies[body + BodyField.TimeScale];
      const gain = ownSubstep * bodies[body + BodyField.TimeScale];
      const drive = simulated[i] * DriveField.Stride;
      rows[drive + DriveField.GainX] = gain * x;
      rows[drive + DriveField.GainY] = gain * y;
      rows[drive + DriveField.Twist] = gain * bodies[body + BodyField.Torque];
      // Implicit damping, v / (1 + h c), is stable at any rate.
      rows[drive + DriveField.LinearKept] = 1 / (1 + ownSubstep * bodies[body + BodyField.LinearDamping]);
      rows[drive + DriveField.AngularKept] = 1 / (1 + ownSubstep * bodies[body + BodyField.AngularDamping]);
    }
  }

  /** Says whether a field reaches a body, and if so sets the pull. */
  private measure(field: ForceField, model: Model, slot: number): boolean {
    const bodies = model.bodies.rows;
    const body = slot * BodyField.Stride;
    if (bodies[body + BodyField.Type] !== DYNAMIC || (bodies[body + BodyField.Categories] & field.mask) === 0)
      return false;
    const drift = this.drift * bodies[body + BodyField.TimeScale];
    this.pull.x = field.position.x - centerX(bodies, body) - drift * bodies[body + BodyField.VelocityX];
    this.pull.y = field.position.y - centerY(bodies, body) - drift * bodies[body + BodyField.VelocityY];
    return this.pull.measure(field, model);
  }
}
