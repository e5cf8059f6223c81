import { BodyField } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { AWAKE, FAST_DISTANCE, LOOK_AHEAD_RADII } from "../../model/constants.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";

/** Where a collider's velocity would take it in this step. A slow one's course is all zeros. */
export const enum CourseField {
  /** Of its body's centre of mass, and about that. */
  ShiftX,
  ShiftY,
  Turn,
  /** The most that the turn moves one of its vertices, m. */
  Swing,
  /** The share of the step that is beyond its box, and so not looked at. */
  Unseen,
  Stride,
}

/** The courses of the fast colliders. */
export class Courses {
  rows = new Float64Array(0);
  /** For each collider, the last tick at which it was fast. Only then does its row count. */
  fastAt = new Float64Array(0);

  reserve(colliderCount: number): void {
    this.rows = withRoom(this.rows, colliderCount * CourseField.Stride);
    this.fastAt = withRoom(this.fastAt, colliderCount);
  }

  /** Works out a collider's course, and says whether it is fast. */
  plot(model: Model, slot: number, { lookAhead }: StepPlan): boolean {
    const { rows } = this;
    const colliders = model.colliders.rows;
    const bodies = model.bodies.rows;
    const collider = slot * ColliderField.Stride;
    const bodySlot = colliders[collider + ColliderField.Body] | 0;
    const body = bodySlot * BodyField.Stride;
    const time = model.activity.islands[bodySlot] === AWAKE ? lookAhead * bodies[body + BodyField.TimeScale] : 0;
    const x = time * bodies[body + BodyField.VelocityX];
    const y = time * bodies[body + BodyField.VelocityY];
    const turn = time * bodies[body + BodyField.Spin];
    const armX = colliders[collider + ColliderField.CentroidX] - bodies[body + BodyField.CenterX];
    const armY = colliders[collider + ColliderField.CentroidY] - bodies[body + BodyField.CenterY];
    const outerRadius = colliders[collider + ColliderField.OuterRadius];
    const swing = Math.abs(turn) * (Math.sqrt(armX * armX + armY * armY) + outerRadius);
    const extent = Math.sqrt(x * x + y * y) + swing;
    const isFast = extent > FAST_DISTANCE * colliders[collider + ColliderField.Unit];
    this.fastAt[slot] = isFast ? model.tick : 0;
    if (!isFast) return false;
    const course = slot * CourseField.Stride;
    const sight = LOOK_AHEAD_RADII * (outerRadius + colliders[collider + ColliderField.Radius]);
    rows[course + CourseField.ShiftX] = x;
    rows[course + CourseField.ShiftY] = y;
    rows[course + CourseField.Turn] = turn;
    rows[course + CourseField.Swing] = swing;
    rows[course + CourseField.Unseen] = 1 - Math.min(1, sight / extent);
    return true;
  }
}
