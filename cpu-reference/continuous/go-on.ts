import { limitVelocity } from "virtual:equations";
import { BodyField } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import {
  BULLET,
  MAX_LEGS,
  ON_DYNAMIC_BODY,
  ON_KINEMATIC_BODY,
  ON_STATIC_BODY,
  ONE_WAY,
  REPORTS,
  SLOP,
  SPECULATIVE_DISTANCE,
} from "../../model/constants.ts";
import { mixFriction, mixRestitution, mixSurfaceSpeed } from "../../model/material.ts";
import type { Model } from "../../model/model.ts";
import { restitutionThresholdOf, CONTACT_REPORTS, type StepPlan } from "../../model/step-plan.ts";
import { PairCollider } from "../narrow-phase/collide-pair.ts";
import { areSolidAlong } from "../narrow-phase/one-way.ts";
import { BlowField, Collision, MoverField } from "../solver/collision.ts";
import { TurnField } from "../solver/detours.ts";
import { MotionField, type SolverState } from "../solver/state.ts";
import { RemainderField, type Stops } from "./clamp-to-impact.ts";
import type { Obstacles } from "./obstacles.ts";
import { SurfaceNormal } from "./surface-normal.ts";

const isInMask = ({ bodies }: Model, body: number, mask: number): boolean =>
  (bodies.rows[body * BodyField.Stride + BodyField.Categories] & mask) !== 0;

/**
 * Takes a body that a static shape has stopped through the rest of its step, leg by leg: it collides with what it has
 * run into, and is swept on from there.
 *
 * Each leg starts from the deepest contact alone. That is no ghost, since a seam is never deeper than the surface that it
 * lies in, but it may have the body's normal in place of the surface's. Whatever else is in the way stops the next leg,
 * and is the deepest then.
 */
export class GoOn {
  private readonly collider = new PairCollider();
  private readonly surfaceNormal: SurfaceNormal;
  private readonly collision = new Collision();
  /** The share of the step that is left. */
  private left = 0;
  /** Of the contact that was chosen: the static collider or -1, the separation, and the fastest point in the world. */
  private obstacle = -1;
  private gap = 0;
  private pointX = 0;
  private pointY = 0;

  constructor(
    private readonly model: Model,
    private readonly state: SolverState,
    private readonly obstacles: Obstacles,
  ) {
    this.surfaceNormal = new SurfaceNormal(model, obstacles);
    this.collision.count = 1;
    this.collision.blows[BlowField.MoverB] = MoverField.Stride;
  }

  /** For the only collider of a stopped body. */
  run(slot: number, { remainders }: Stops, plan: StepPlan): void {
    const { model, state, obstacles } = this;
    const { own, impact } = obstacles;
    const { motions } = state;
    own.select(model, slot);
    own.follow(state, 1);
    own.moveOn();
    const motion = own.body * MotionField.Stride;
    const remainder = own.body * RemainderField.Stride;
    // What else moves is known only by its box, so a leg that comes near something solid to it is not taken.
    const movers = ON_KINEMATIC_BODY | (own.flags & BULLET ? ON_DYNAMIC_BODY : BULLET);
    this.left = remainders[remainder + RemainderField.Time];
    for (let leg = 0; leg < MAX_LEGS && this.left > 0; leg++) {
      this.chooseContact();
      if (this.obstacle < 0) break;
      // A contact kernel is to see this impact, as a contact of the next step.
      const obstacleBody = model.colliders.rows[this.obstacle * ColliderField.Stride + ColliderField.Body];
      if (isInMask(model, own.body, plan.contactMask) || isInMask(model, obstacleBody, plan.contactMask)) break;
      this.collide(plan);

      const { left } = this;
      const time = left / plan.stepRate;
      own.shiftX =
        time * (motions[motion + MotionField.VelocityX] + (left / 2) * remainders[remainder + RemainderField.GainX]);
      own.shiftY =
        time * (motions[motion + MotionField.VelocityY] + (left / 2) * remainders[remainder + RemainderField.GainY]);
      own.turn = time * motions[motion + MotionField.Spin];
      own.measure();
      if (obstacles.isNear(movers)) break;
      obstacles.sweepStatics(true);
      own.shiftX *= impact.time;
      own.shiftY *= impact.time;
      own.turn *= impact.time;
      motions[motion + MotionField.VelocityX] += left * impact.time * remainders[remainder + RemainderField.GainX];
      motions[motion + MotionField.VelocityY] += left * impact.time * remainders[remainder + RemainderField.GainY];
      this.left *= 1 - impact.time;
      this.move();
    }
  }

  /** Moves the body by its path's shift and turn. */
  private move(): void {
    const { own } = this.obstacles;
    const motion = own.body * MotionField.Stride;
    this.state.motions[motion + MotionField.ShiftX] += own.shiftX;
    this.state.motions[motion + MotionField.ShiftY] += own.shiftY;
    this.state.motions[motion + MotionField.Turn] += own.turn;
    own.moveOn();
  }

  private chooseContact(): void {
    const { model, obstacles, collider } = this;
    const { own, other } = obstacles;
    const { manifold } = collider;
    const slop = SLOP * own.unit;
    this.obstacle = -1;
    this.gap = slop;
    own.reach = own.outerRadius + own.radius + slop;
    for (obstacles.search(ON_STATIC_BODY); obstacles.next();) {
      collider.collideHulls(undefined, other.hullAt(model, 0), own.hullAt(model, 0));
      if (manifold.count === 0 || !obstacles.isSolid()) continue;
      const gap = manifold.deepest;
      const isThrough = (own.flags | other.flags) & ONE_WAY && gap < -SPECULATIVE_DISTANCE * own.unit;
      if (isThrough || !areSolidAlong(model, other.slot, own.slot, manifold)) continue;
      if (gap < this.gap || (gap === this.gap && other.slot > this.obstacle)) this.choose();
    }
    if (this.obstacle >= 0) this.correctNormal();
  }

  private correctNormal(): void {
    const { model, collider, surfaceNormal } = this;
    const { own, other } = this.obstacles;
    surfaceNormal.x = this.collision.blows[BlowField.NormalX];
    surfaceNormal.y = this.collision.blows[BlowField.NormalY];
    if (!surfaceNormal.correct(this.obstacle)) return;
    other.select(model, this.obstacle);
    collider.collideHulls(undefined, other.hullAt(model, 0), own.hullAt(model, 0));
    collider.manifold.normalX = surfaceNormal.x;
    collider.manifold.normalY = surfaceNormal.y;
    this.choose();
  }

  /** Makes the manifold that has just been found the collision's blow. */
  private choose(): void {
    const { model } = this;
    const { own, other } = this.obstacles;
    const { normalX, normalY, count, point1, point2, deepest } = this.collider.manifold;
    const { motions } = this.state;
    const motion = own.body * MotionField.Stride;
    const x = motions[motion + MotionField.VelocityX];
    const y = motions[motion + MotionField.VelocityY];
    const spin = motions[motion + MotionField.Spin];
    const last = count === 2 ? point2 : point1;
    const arm1 = (point1.x - own.x) * normalY - (point1.y - own.y) * normalX;
    const arm2 = (last.x - own.x) * normalY - (last.y - own.y) * normalX;
    const touches1 = point1.separation <= SLOP * own.unit;
    const touches2 = count === 2 && point2.separation <= SLOP * own.unit;
    const speed1 = touches1 ? normalX * x + normalY * y + arm1 * spin : 0;
    const speed2 = touches2 ? normalX * x + normalY * y + arm2 * spin : 0;

    const colliders = model.colliders.rows;
    const a = other.slot * ColliderField.Stride;
    const b = own.slot * ColliderField.Stride;
    const { blows } = this.collision;
    blows[BlowField.NormalX] = normalX;
    blows[BlowField.NormalY] = normalY;
    blows[BlowField.Friction] = mixFriction(colliders, a, b, false);
    blows[BlowField.Restitution] = mixRestitution(colliders, a, b);
    blows[BlowField.ArmsB] = arm1;
    blows[BlowField.Starts] = speed1;
    blows[BlowField.Masses] = Number(touches1);
    blows[BlowField.ArmsB + 1] = arm2;
    blows[BlowField.Starts + 1] = speed2;
    blows[BlowField.Masses + 1] = Number(touches2);
    // Friction acts on the body's surface, which lies half a separation on from the point.
    blows[BlowField.ArmsB + 2] = (point1.x - own.x) * normalX + (point1.y - own.y) * normalY + point1.separation / 2;
    blows[BlowField.Starts + 2] =
      mixSurfaceSpeed(colliders, a, b) + normalX * y - normalY * x + blows[BlowField.ArmsB + 2] * spin;
    blows[BlowField.Masses + 2] = 1;
    const share = speed1 < 0 && speed2 < 0 ? speed2 / (speed1 + speed2) : speed2 < 0 ? 1 : 0;
    this.pointX = point1.x + share * (last.x - point1.x);
    this.pointY = point1.y + share * (last.y - point1.y);
    this.obstacle = other.slot;
    this.gap = deepest;
  }

  private collide(plan: StepPlan): void {
    const { collision, state } = this;
    const { own } = this.obstacles;
    const { motions } = state;
    const motion = own.body * MotionField.Stride;
    const { movers } = collision;
    movers[MoverField.Stride + MoverField.InverseMass] = motions[motion + MotionField.InverseMass];
    movers[MoverField.Stride + MoverField.InverseInertia] = motions[motion + MotionField.InverseInertia];
    collision.threshold = restitutionThresholdOf(plan, Math.sqrt(own.unit / plan.unit));
    collision.solve();
    for (let i = 0; i < 3; i++)
      motions[motion + MotionField.VelocityX + i] += movers[MoverField.Stride + MoverField.Change + i];
    limitVelocity(motions, motion, plan);
    if (plan.reports & CONTACT_REPORTS) this.record();

    // It comes out of the overlap, by no more than keeps its centroid on this side of everything.
    const lift = Math.max(0, Math.min(-this.gap, (own.innerRadius + this.gap) / 2));
    own.shiftX = lift * collision.blows[BlowField.NormalX];
    own.shiftY = lift * collision.blows[BlowField.NormalY];
    this.move();
  }

  private record(): void {
    const { own } = this.obstacles;
    const { motions, detours } = this.state;
    const { blows } = this.collision;
    const row = detours.add(own.body, own.slot);
    const { turns } = detours;
    for (let i = 0; i < 3; i++)
      turns[row + TurnField.ShiftX + i] = motions[own.body * MotionField.Stride + MotionField.ShiftX + i];
    turns[row + TurnField.Time] = 1 - this.left;
    const flags = this.model.colliders.rows[this.obstacle * ColliderField.Stride + ColliderField.Flags];
    const impulse = blows[BlowField.Impulses] + blows[BlowField.Impulses + 1];
    if ((own.flags | flags) & REPORTS && impulse > 0) turns[row + TurnField.Obstacle] = this.obstacle;
    turns[row + TurnField.NormalX] = blows[BlowField.NormalX];
    turns[row + TurnField.NormalY] = blows[BlowField.NormalY];
    turns[row + TurnField.PointX] = this.pointX;
    turns[row + TurnField.PointY] = this.pointY;
    turns[row + TurnField.NormalImpulse] = impulse;
    turns[row + TurnField.TangentImpulse] = blows[BlowField.Impulses + 2];
    turns[row + TurnField.Approach] = -Math.min(blows[BlowField.Starts], blows[BlowField.Starts + 1]);
  }
}
