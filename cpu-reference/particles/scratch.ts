import { withRoom } from "../../model/math/grow.ts";
import { MAX_TOUCHES } from "../../model/particles/constants.ts";

/** What a substep works out for each particle. */
export const enum WorkField {
  /** The sum of its neighbours' and its touches' weights. It is 1 at rest. */
  Weight,
  /** The sum of their squares, with each shape as a mirror. */
  Density,
  /** Over density times the critical speed squared. */
  Pressure,
  /** What the shares of its neighbours' damping and drag are scaled by. */
  Relief,
  /** As the substep began, and what it adds to that. */
  VelocityX,
  VelocityY,
  KickX,
  KickY,
  Stride,
}

/** What a substep works out for the particles that have behaviours. */
export const enum ShapeField {
  /** Σ w (1 - w) n over its neighbours, away from them: the surface's normal, and zero inside. */
  SurfaceX,
  SurfaceY,
  /** In a solid group: the way out, Σ w (its depth - its neighbour's) n. */
  OutwardX,
  OutwardY,
  /** How its bonds have turned, as (cos, sin). */
  TurnX,
  TurnY,
  Stride,
}

/** A shape that a particle is near. */
export const enum TouchField {
  /** From the shape to the particle. */
  NormalX,
  NormalY,
  /** From the body's centre of mass to its surface. */
  ArmX,
  ArmY,
  /** From the surface to the particle's centre, and how far the surface comes that way in this substep, m. */
  Gap,
  Advance,
  /** The least that the particle must move that way, m. */
  Least,
  Body,
  Collider,
  Stride,
}

export class Scratch {
  work = new Float64Array(0);
  shapes = new Float64Array(0);
  /** MAX_TOUCHES for each particle, the nearest first. */
  touches = new Float64Array(0);
  /** For each particle: how many it has, and how far it may go before it could have any, m. */
  touchCounts = new Int32Array(0);
  slack = new Float64Array(0);
  /** The slots that have touches, ascending. */
  touching = new Int32Array(0);
  touchingCount = 0;
  /** For each body: how many particles touch it, and what they add to its velocity. */
  bodyCounts = new Int32Array(0);
  bodyKicks = new Float64Array(0);

  begin(particleCount: number, bodyCount: number, hasBehaviors: boolean): void {
    const shapeCount = hasBehaviors ? particleCount * ShapeField.Stride : 0;
    this.shapes = withRoom(this.shapes, shapeCount).fill(0, 0, shapeCount);
    this.work = withRoom(this.work, particleCount * WorkField.Stride).fill(0, 0, particleCount * WorkField.Stride);
    this.touches = withRoom(this.touches, particleCount * MAX_TOUCHES * TouchField.Stride);
    this.touchCounts = withRoom(this.touchCounts, particleCount).fill(0, 0, particleCount);
    this.slack = withRoom(this.slack, particleCount);
    this.touching = withRoom(this.touching, particleCount);
    this.touchingCount = 0;
    this.bodyCounts = withRoom(this.bodyCounts, bodyCount);
    this.bodyKicks = withRoom(this.bodyKicks, 3 * bodyCount);
  }
}
