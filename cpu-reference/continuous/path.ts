import { BodyField } from "../../model/body-columns.ts";
import { centerX, centerY } from "../../model/center.ts";
import { ColliderField, VertexField } from "../../model/collider-columns.ts";
import { writeRotation } from "../../model/math/trig.ts";
import { DISABLED } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { BoxField } from "../broad-phase/bounds.ts";
import { placeHull, Placement } from "../narrow-phase/collide-pair.ts";
import { Hull } from "../narrow-phase/manifold.ts";
import { MotionField, type SolverState } from "../solver/state.ts";

/** A collider through a step, from time 0 to 1. Its centre of mass moves in a line, and it turns steadily about that. */
export class Path {
  slot = 0;
  body = 0;
  flags = 0;
  radius = 0;
  innerRadius = 0;
  outerRadius = 0;
  /** Its `ColliderField.Unit`, which is also that of its pair with a static or kinematic collider. */
  unit = 1;
  /** The centre of mass at time 0. */
  x = 0;
  y = 0;
  shiftX = 0;
  shiftY = 0;
  turn = 0;
  /** The most that turning moves one of its vertices, and that turning and shifting do, m. */
  swing = 0;
  extent = 0;
  /** How far around its centroid `sweptBox` reaches. Selecting sets it to hold the whole collider. */
  reach = 0;
  /** From the centre of mass to the centroid, on the world's axes, at the time last asked for. */
  armX = 0;
  armY = 0;
  armLength = 0;
  /** The most acceleration that another path's turn gives its centroid in that path's frame, m over the step squared. */
  bend = 0;
  /** The rotation at time 0. */
  private cos = 1;
  private sin = 0;
  private startArmX = 0;
  private startArmY = 0;
  /** The turn up to the time last asked for, as (cos, sin). */
  private readonly turned = new Float64Array(2);
  private readonly placement = new Placement();
  private readonly hull = new Hull();
  private readonly box = new Float64Array(BoxField.Stride);

  /** Takes a collider where it stands, at rest. */
  select(model: Model, slot: number): void {
    const colliders = model.colliders.rows;
    const bodies = model.bodies.rows;
    const collider = slot * ColliderField.Stride;
    this.slot = slot;
    this.body = colliders[collider + ColliderField.Body] | 0;
    this.flags = colliders[collider + ColliderField.Flags] | 0;
    this.radius = colliders[collider + ColliderField.Radius];
    this.innerRadius = colliders[collider + ColliderField.InnerRadius];
    this.outerRadius = colliders[collider + ColliderField.OuterRadius];
    this.unit = colliders[collider + ColliderField.Unit];
    const body = this.body * BodyField.Stride;
    const x = colliders[collider + ColliderField.CentroidX] - bodies[body + BodyField.CenterX];
    const y = colliders[collider + ColliderField.CentroidY] - bodies[body + BodyField.CenterY];
    this.cos = bodies[body + BodyField.Cos];
    this.sin = bodies[body + BodyField.Sin];
    this.startArmX = this.cos * x - this.sin * y;
    this.startArmY = this.sin * x + this.cos * y;
    this.armLength = Math.sqrt(x * x + y * y);
    this.x = centerX(bodies, body);
    this.y = centerY(bodies, body);
    this.shiftX = this.shiftY = this.turn = this.swing = this.extent = 0;
    this.reach = this.outerRadius + this.radius;
  }

  /** Takes its body's delta position: with `direction` 1 before the body has moved, and with -1, backward, after. */
  follow({ motions }: SolverState, direction: number): void {
    const motion = this.body * MotionField.Stride;
    this.shiftX = direction * motions[motion + MotionField.ShiftX];
    this.shiftY = direction * motions[motion + MotionField.ShiftY];
    this.turn = direction * motions[motion + MotionField.Turn];
    this.measure();
  }

  /** Starts again from where it ends, at rest. */
  moveOn(): void {
    const { cos, sin, turned } = this;
    this.centroidAt(1);
    this.startArmX = this.armX;
    this.startArmY = this.armY;
    this.cos = cos * turned[0] - sin * turned[1];
    this.sin = sin * turned[0] + cos * turned[1];
    this.x += this.shiftX;
    this.y += this.shiftY;
    this.shiftX = this.shiftY = this.turn = this.swing = this.extent = 0;
  }

  /** To be called when its shift and turn have been set. */
  measure(): void {
    this.swing = Math.abs(this.turn) * (this.armLength + this.outerRadius);
    this.extent = Math.sqrt(this.shiftX * this.shiftX + this.shiftY * this.shiftY) + this.swing;
  }

  /** Sets `bend`, which as a return value would be boxed. */
  measureBend(other: Path): void {
    const dx = this.shiftX - other.shiftX;
    const dy = this.shiftY - other.shiftY;
    const x = this.x - other.x;
    const y = this.y - other.y;
    const shift = Math.sqrt(dx * dx + dy * dy);
    const distance = Math.sqrt(x * x + y * y) + shift + this.armLength;
    const turn = Math.abs(other.turn);
    this.bend = turn * (2 * (shift + Math.abs(this.turn) * this.armLength) + turn * distance);
  }

  /** Selects and follows a live collider whose body moves in this step, and says whether it did. */
  selectIfMoving(model: Model, slot: number, state: SolverState, direction: number): boolean {
    const colliders = model.colliders.rows;
    const { motions } = state;
    const motion = (colliders[slot * ColliderField.Stride + ColliderField.Body] | 0) * MotionField.Stride;
    const isStill =
      motions[motion + MotionField.ShiftX] === 0 &&
      motions[motion + MotionField.ShiftY] === 0 &&
      motions[motion + MotionField.Turn] === 0;
    if (isStill || colliders[slot * ColliderField.Stride + ColliderField.VertexCount] === 0) return false;
    if (colliders[slot * ColliderField.Stride + ColliderField.Flags] & DISABLED) return false;
    this.select(model, slot);
    this.follow(state, direction);
    return true;
  }

  /** A box around all that comes within `reach` of its centroid. It is valid until the next call. */
  sweptBox(): Float64Array {
    const { box } = this;
    // The centroid strays from the line that it would follow with no turn by at most the arc.
    const room = this.reach + Math.min(Math.abs(this.turn), 2) * this.armLength;
    box[BoxField.MinX] = this.x + this.startArmX + Math.min(this.shiftX, 0) - room;
    box[BoxField.MinY] = this.y + this.startArmY + Math.min(this.shiftY, 0) - room;
    box[BoxField.MaxX] = this.x + this.startArmX + Math.max(this.shiftX, 0) + room;
    box[BoxField.MaxY] = this.y + this.startArmY + Math.max(this.shiftY, 0) + room;
    return box;
  }

  /** Whether a face of this collider stays between the two all through the step. That costs far less than a distance. */
  staysClearOf({ colliders, bodies, vertices: { rows } }: Model, other: Path): boolean {
    const { cos, sin } = this;
    const collider = this.slot * ColliderField.Stride;
    const center = this.body * BodyField.Stride + BodyField.CenterX;
    const dx = other.x + other.startArmX - this.x;
    const dy = other.y + other.startArmY - this.y;
    const x = cos * dx + sin * dy + bodies.rows[center];
    const y = cos * dy - sin * dx + bodies.rows[center + 1];
    const least = this.radius + this.extent + other.reach + other.extent + other.innerRadius;
    let at = colliders.rows[collider + ColliderField.FirstVertex] * VertexField.Stride;
    for (let left = colliders.rows[collider + ColliderField.VertexCount]; left > 0; left--, at += VertexField.Stride) {
      const height =
        rows[at + VertexField.NormalX] * (x - rows[at + VertexField.X]) +
        rows[at + VertexField.NormalY] * (y - rows[at + VertexField.Y]);
      if (height > least) return true;
    }
    return false;
  }

  /** The collider in the world's frame. It is valid until the next call of this or of `centroidAt`. */
  hullAt(model: Model, time: number): Hull {
    const { placement, turned } = this;
    const bodies = model.bodies.rows;
    const body = this.body * BodyField.Stride;
    this.turnUntil(time);
    const cos = (placement.cos = this.cos * turned[0] - this.sin * turned[1]);
    const sin = (placement.sin = this.sin * turned[0] + this.cos * turned[1]);
    const localX = bodies[body + BodyField.CenterX];
    const localY = bodies[body + BodyField.CenterY];
    placement.x = this.x + time * this.shiftX - (cos * localX - sin * localY);
    placement.y = this.y + time * this.shiftY - (sin * localX + cos * localY);
    placeHull(model, this.slot, placement, this.hull);
    return this.hull;
  }

  /** Its centroid, as a hull of one point. */
  centroidAt(time: number): Hull {
    const { hull, turned } = this;
    this.turnUntil(time);
    this.armX = turned[0] * this.startArmX - turned[1] * this.startArmY;
    this.armY = turned[1] * this.startArmX + turned[0] * this.startArmY;
    hull.count = 1;
    hull.radius = 0;
    hull.x[0] = this.x + time * this.shiftX + this.armX;
    hull.y[0] = this.y + time * this.shiftY + this.armY;
    return hull;
  }

  private turnUntil(time: number): void {
    const { turned } = this;
    turned[1] = time * this.turn;
    if (turned[1] === 0) turned[0] = 1;
    else writeRotation(turned, 1, turned, 0);
  }
}
