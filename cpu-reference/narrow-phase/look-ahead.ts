import { BodyField } from "../../model/body-columns.ts";
import { centerX, centerY } from "../../model/center.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import {
  FEATURE_TOLERANCE,
  LOOK_AHEAD_ADVANCES,
  MOVABLE_BOTH,
  ONE_WAY,
  SPECULATIVE_DISTANCE,
} from "../../model/constants.ts";
import { writeRotation } from "../../model/math/trig.ts";
import type { Model } from "../../model/model.ts";
import { CourseField, type Courses } from "../broad-phase/courses.ts";
import { PairField } from "../broad-phase/pair-list.ts";
import { Advancement, Outcome } from "../geometry/advancement.ts";
import { Separation } from "./separation.ts";
import type { PairCollider } from "./collide-pair.ts";

/** Where the rows of A and of B start, in the courses and the poses of a `LookAhead`. */
const COURSE_B = CourseField.Stride;
const POSE_B = BodyField.Stride;

/**
 * Finds the contact of two colliders that are apart, but whose courses meet within the step.
 *
 * They are moved on until they touch, by conservative advancement, and get the manifold that they have there.
 * Its separations are then traced back to the start of the step, in the solver's linear form. So the contact acts at
 * the true time, place and normal, and shapes that pass each other have none.
 *
 * An open contact that would act is made again in the same way, since its normal holds only where the shapes stand. If
 * they miss, it is the contact at which the advancement ends, as long as they do not reach its plane.
 *
 * Two edges that turn keep a second point that the turn may close, or a plank that tips over would slap into the floor.
 *
 * In a falling crowd, a body that draws away from another may be stopped at any time. If the two do not meet as they
 * move, one that follows closely, within the inner radius of the smaller, is tried against the other where that stands.
 *
 * A one-way collider has no contact ahead: whether it is solid depends on how the two have been touching.
 */
export class LookAhead {
  /** How far each centre of mass moves before they meet, m. */
  leadAX = 0;
  leadAY = 0;
  leadBX = 0;
  leadBY = 0;
  /** Its time is the share of the step after which they meet. */
  private readonly advancement = new Advancement();
  /** The gap that shapes which miss have at the start of the step, and otherwise 0, m. */
  private formerGap = 0;
  /** Whether they miss, or meet only if one stands still. */
  private misses = false;
  /** The two courses as they were plotted, and as they are tried. */
  private readonly actual = new Float64Array(2 * CourseField.Stride);
  private readonly courses = new Float64Array(2 * CourseField.Stride);
  /** Two body rows, of which only the poses are used. */
  private readonly poses = new Float64Array(2 * BodyField.Stride);
  private readonly turned = new Float64Array(2);
  private readonly separation: Separation;

  constructor(
    private readonly model: Model,
    private readonly plotted: Courses,
    private readonly collider: PairCollider,
  ) {
    this.separation = new Separation(model.unit);
  }

  /** For a pair that the collider has just worked on. Says whether it has left it a manifold ahead instead. */
  collide(pairs: Int32Array, pair: number): boolean {
    const { fastAt } = this.plotted;
    const { tick } = this.model;
    const isFast =
      fastAt[pairs[pair + PairField.ColliderA]] === tick || fastAt[pairs[pair + PairField.ColliderB]] === tick;
    return isFast && this.collideFast(pairs, pair);
  }

  private collideFast(pairs: Int32Array, pair: number): boolean {
    const { collider, poses, actual, courses } = this;
    const { manifold, hullA, hullB } = collider;
    const { rows, fastAt } = this.plotted;
    if ((hullA.flags | hullB.flags) & ONE_WAY) return false;
    for (let side = 0, at = 0; side < 2; side++) {
      const slot = pairs[pair + PairField.ColliderA + side];
      for (let field = 0; field < CourseField.Stride; field++, at++)
        courses[at] = actual[at] = fastAt[slot] === this.model.tick ? rows[slot * CourseField.Stride + field] : 0;
    }
    const { unit } = manifold;
    const swing = courses[CourseField.Swing] + courses[COURSE_B + CourseField.Swing];
    const mayTip = hullA.count > 1 && hullB.count > 1 && swing > SPECULATIVE_DISTANCE * unit;
    if (mayTip && manifold.count === 1) {
      manifold.tipping = swing;
      collider.collide(this.model, pairs, pair);
      manifold.tipping = 0;
    }
    const isNear = manifold.count > 0;
    if (isNear && manifold.deepest <= FEATURE_TOLERANCE * unit) return false;
    this.formerGap = isNear ? manifold.deepest : 0;
    if (!(isNear ? this.wouldAct(pairs, pair) : this.mayReach())) return false;
    const meets = this.advance(pairs, pair, isNear);
    const hasMoved = this.advancement.time !== 0;
    if (!hasMoved && this.misses) manifold.clear();
    if (!hasMoved || !(meets || isNear)) return false;
    manifold.tipping = mayTip ? swing : 0;
    collider.collideHulls();
    manifold.tipping = 0;
    if (manifold.count === 0) return false;
    collider.turnToWorld(poses, 0, POSE_B);
    if (meets) this.formerGap = 0;
    if (!this.traceBack()) manifold.clear();
    return manifold.count > 0;
  }

  /** Whether the courses are long enough for shapes that have no contact. */
  private mayReach(): boolean {
    const { courses } = this;
    let extent = 0;
    for (let course = 0; course <= COURSE_B; course += COURSE_B) {
      const x = courses[course + CourseField.ShiftX];
      const y = courses[course + CourseField.ShiftY];
      extent += Math.sqrt(x * x + y * y) + courses[course + CourseField.Swing];
    }
    return extent > (SPECULATIVE_DISTANCE / 2) * this.collider.manifold.unit;
  }

  /** Whether the courses close a point of the manifold, in the solver's linear form. */
  private wouldAct(pairs: Int32Array, pair: number): boolean {
    const { courses } = this;
    const { normalX, normalY, count, point1, point2 } = this.collider.manifold;
    const bodies = this.model.bodies.rows;
    const a = pairs[pair + PairField.BodyA] * BodyField.Stride;
    const b = pairs[pair + PairField.BodyB] * BodyField.Stride;
    const offsetArm =
      (centerX(bodies, b) - centerX(bodies, a)) * normalY - (centerY(bodies, b) - centerY(bodies, a)) * normalX;
    for (let i = 0; i < count; i++) {
      const point = i === 0 ? point1 : point2;
      const armB = point.x * normalY - point.y * normalX;
      const opening =
        normalX * (courses[COURSE_B + CourseField.ShiftX] - courses[CourseField.ShiftX]) +
        normalY * (courses[COURSE_B + CourseField.ShiftY] - courses[CourseField.ShiftY]) +
        armB * courses[COURSE_B + CourseField.Turn] -
        (armB + offsetArm) * courses[CourseField.Turn];
      if (point.separation + opening < 0) return true;
    }
    return false;
  }

  /** Moves the collider's hulls on until they touch, and says whether they do. */
  private advance(pairs: Int32Array, pair: number, isNear: boolean): boolean {
    const { model, collider, courses, poses, separation, advancement } = this;
    const horizon = 1 - Math.max(courses[CourseField.Unseen], courses[COURSE_B + CourseField.Unseen]);
    const maySuppose = !isNear && (pairs[pair + PairField.Flags] & MOVABLE_BOTH) === MOVABLE_BOTH;
    const smaller = pairs[pair + PairField.ColliderB] * ColliderField.Stride;
    const followingGap = maySuppose ? model.colliders.rows[smaller + ColliderField.InnerRadius] : 0;
    const bodyA = pairs[pair + PairField.BodyA] * BodyField.Stride;
    let cos = model.bodies.rows[bodyA + BodyField.Cos];
    let sin = model.bodies.rows[bodyA + BodyField.Sin];

    this.misses = false;
    advancement.start(horizon, LOOK_AHEAD_ADVANCES);
    advancement.aim(0, FEATURE_TOLERANCE * collider.manifold.unit, 0);
    for (;;) {
      separation.measure(collider.hullA, collider.hullB);
      const gap = (advancement.gap = separation.gap);
      const x = cos * separation.normalX - sin * separation.normalY;
      const y = sin * separation.normalX + cos * separation.normalY;
      const ofA = courses[CourseField.Swing] + x * courses[CourseField.ShiftX] + y * courses[CourseField.ShiftY];
      const ofB =
        courses[COURSE_B + CourseField.Swing] -
        x * courses[COURSE_B + CourseField.ShiftX] -
        y * courses[COURSE_B + CourseField.ShiftY];
      advancement.closing = ofA + ofB;
      if (advancement.time === 0 && advancement.closing * horizon < gap && gap < followingGap) {
        const leader = ofA < ofB ? 0 : COURSE_B;
        for (let field = 0; field < CourseField.Stride; field++) courses[leader + field] = 0;
        advancement.closing = Math.max(ofA, ofB);
        this.misses = true;
      }
      if (!advancement.advance()) break;
      this.move(bodyA, 0, 0);
      this.move(pairs[pair + PairField.BodyB] * BodyField.Stride, COURSE_B, POSE_B);
      collider.place(model, pairs, pair, poses, 0, POSE_B);
      cos = poses[BodyField.Cos];
      sin = poses[BodyField.Sin];
    }
    this.misses ||= advancement.outcome === Outcome.Missed;
    return advancement.outcome === Outcome.Met;
  }

  /** Writes the pose that a body has after following a course until the advancement's time. */
  private move(body: number, course: number, pose: number): void {
    const { courses, poses, turned } = this;
    const { time } = this.advancement;
    const bodies = this.model.bodies.rows;
    turned[0] = time * courses[course + CourseField.Turn];
    writeRotation(turned, 0, turned, 0);
    const cos = bodies[body + BodyField.Cos] * turned[0] - bodies[body + BodyField.Sin] * turned[1];
    const sin = bodies[body + BodyField.Sin] * turned[0] + bodies[body + BodyField.Cos] * turned[1];
    const x = (poses[pose + BodyField.CenterX] = bodies[body + BodyField.CenterX]);
    const y = (poses[pose + BodyField.CenterY] = bodies[body + BodyField.CenterY]);
    poses[pose + BodyField.Cos] = cos;
    poses[pose + BodyField.Sin] = sin;
    poses[pose + BodyField.X] =
      centerX(bodies, body) + time * courses[course + CourseField.ShiftX] - (cos * x - sin * y);
    poses[pose + BodyField.Y] =
      centerY(bodies, body) + time * courses[course + CourseField.ShiftY] - (sin * x + cos * y);
  }

  /** Restates the separations for the start of the step. Returns false if the contact would stop shapes that miss. */
  private traceBack(): boolean {
    const { actual, courses, poses } = this;
    const { time } = this.advancement;
    const { manifold } = this.collider;
    const { normalX, normalY } = manifold;
    this.leadAX = time * courses[CourseField.ShiftX];
    this.leadAY = time * courses[CourseField.ShiftY];
    this.leadBX = time * courses[COURSE_B + CourseField.ShiftX];
    this.leadBY = time * courses[COURSE_B + CourseField.ShiftY];
    const offsetArm =
      (centerX(poses, POSE_B) - centerX(poses, 0)) * normalY - (centerY(poses, POSE_B) - centerY(poses, 0)) * normalX;
    for (let i = 0; i < manifold.count; i++) {
      const point = i === 0 ? manifold.point1 : manifold.point2;
      const armB = point.x * normalY - point.y * normalX;
      const armA = armB + offsetArm;
      point.separation -=
        normalX * (this.leadBX - this.leadAX) +
        normalY * (this.leadBY - this.leadAY) +
        time * (armB * courses[COURSE_B + CourseField.Turn] - armA * courses[CourseField.Turn]);
      const opening =
        normalX * (actual[COURSE_B + CourseField.ShiftX] - actual[CourseField.ShiftX]) +
        normalY * (actual[COURSE_B + CourseField.ShiftY] - actual[CourseField.ShiftY]) +
        armB * actual[COURSE_B + CourseField.Turn] -
        armA * actual[CourseField.Turn];
      if (this.misses && point.separation + opening < 0) return false;
      if (point.separation < this.formerGap) point.separation = this.formerGap;
    }
    return true;
  }
}
