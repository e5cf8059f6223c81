// One move of a character: up, then across, then down. Taken apart like this, gravity cannot make it slide down a slope
// that it may stand on, and running cannot take it up one that it may not.

import type { Convex } from "../../cpu-reference/geometry/distance.ts";
import { rotationOf } from "../../model/math/trig.ts";
import { add, dot, length, scale, subtract } from "../../model/math/vec2.ts";
import { type Vec2, ZERO } from "../input/vec2.ts";
import { pointOf, type Surroundings, type Touch } from "./surroundings.ts";

/** The most surfaces that one part of a move follows. */
const MAX_SLIDES = 64;
/** A slope is allowed if its cosine is within this of the limit's, so that rounding does not decide. */
const SLOPE_TOLERANCE = 1e-6;

export interface Gait {
  /** A unit vector, or zero. */
  readonly up: Vec2;
  readonly maxSlope: number;
  readonly stepHeight: number;
  readonly snapDistance: number;
}

/** How far some pieces reach below their origin. */
export const legOf = (pieces: readonly Convex[], up: Vec2): number =>
  pieces.reduce(
    (most, { vertices, radius }) => Math.max(most, ...vertices.map((vertex) => radius - dot(up, vertex))),
    -Infinity,
  );

const without = (path: Vec2, normal: Vec2): Vec2 => subtract(path, scale(normal, dot(path, normal)));

export class Mover {
  readonly touches: Touch[] = [];
  /** What stopped it from going across, or with no `up` all that it met. */
  readonly blockers: Touch[] = [];
  private readonly leastCosine: number;
  private readonly steepestRise: number;

  constructor(
    private readonly surroundings: Surroundings,
    private readonly gait: Gait,
    private readonly leg: number,
    public position: Vec2,
  ) {
    const { x: cos, y: sin } = rotationOf(gait.maxSlope);
    this.leastCosine = Math.max(cos - SLOPE_TOLERANCE, SLOPE_TOLERANCE);
    this.steepestRise = sin / this.leastCosine;
  }

  /** Returns the ground that it ends on. */
  move(displacement: Vec2, formerGround: Touch | undefined): Touch | undefined {
    const { up, snapDistance } = this.gait;
    if (length(up) === 0) {
      this.slide(displacement);
      this.blockers.push(...this.touches);
      return undefined;
    }
    const rise = dot(displacement, up);
    const across = without(displacement, up);
    if (rise > 0) this.slide(scale(up, rise));
    const start = this.position;
    this.walk(across, rise > 0 ? undefined : formerGround);
    let ground = rise < 0 ? this.slide(scale(up, rise), true) : undefined;
    if (rise <= 0 && formerGround && snapDistance > 0) {
      // What it has climbed, it may have to come down from past a crest.
      const climbed = Math.max(0, dot(subtract(this.position, start), up));
      ground ??= this.snap(climbed + Math.max(snapDistance, this.steepestRise * length(across)));
    }
    if (rise <= 0 || formerGround) ground ??= this.findGround();
    if (ground && !this.touches.includes(ground)) this.touches.push(ground);
    return ground;
  }

  /** What it stands on where it is. */
  findGround(): Touch | undefined {
    const { surroundings, gait, position } = this;
    if (length(gait.up) === 0) return undefined;
    const probe = new Mover(surroundings, gait, this.leg, position);
    const ground = probe.slide(scale(gait.up, -2 * surroundings.skin), true);
    return ground && { ...ground, position };
  }

  /** Moves along a path, and on along what it meets. If it `lands`, it stops on the first ground, and returns that. */
  slide(path: Vec2, lands = false): Touch | undefined {
    const { up } = this.gait;
    let left = path;
    let last: Touch | undefined;
    for (let i = 0; i < MAX_SLIDES && dot(left, path) > 0; i++) {
      const touch = this.advance(left);
      if (!touch) break;
      if (lands && this.isGround(touch)) return touch;
      left = without(scale(left, 1 - touch.fraction), touch.normal);
      // In a corner it can follow neither side. Two steep ones hold it up, and it must be able to jump out.
      if (
        last &&
        dot(left, last.normal) < 0 &&
        dot(touch.normal, last.normal) < 1 - SLOPE_TOLERANCE &&
        touch.fraction === 0
      )
        return lands ? { ...touch, normal: up } : undefined;
      last = touch;
    }
    return undefined;
  }

  /** Goes straight until something stops it. */
  private advance(path: Vec2): Touch | undefined {
    const touch = this.surroundings.cast(this.position, path);
    this.position = touch?.position ?? add(this.position, path);
    if (touch) this.touches.push(touch);
    return touch;
  }

  /** Covers a distance across `up`, whatever the slope. From the ground, it steps up what would stop it. */
  private walk(across: Vec2, formerGround: Touch | undefined): void {
    const { up } = this.gait;
    let [share, lift, ground] = [1, ZERO, formerGround];
    let stalls = 0;
    for (let i = 0; i < MAX_SLIDES && share > 0 && length(across) > 0 && stalls < 4; i++) {
      const touch = this.advance(scale(add(across, lift), share));
      if (!touch) return;
      share *= 1 - touch.fraction;
      stalls = touch.fraction > 0 ? 0 : stalls + 1;
      const facing = dot(touch.normal, up);
      const isWalkable = facing >= this.leastCosine;
      // It ducks under a ceiling that slopes, unless the ground is in the way.
      if (isWalkable || (facing <= -this.leastCosine && stalls < 3)) {
        lift = scale(up, -dot(touch.normal, across) / facing);
        if (isWalkable) ground &&= touch;
        continue;
      }
      const from = this.position;
      ground &&= this.step(scale(across, share), ground);
      if (!ground) return void this.blockers.push(touch);
      share -= dot(subtract(this.position, from), across) / dot(across, across);
      lift = ZERO;
      stalls = 0;
    }
  }

  /** Goes up, forward and down onto ground that is at most a step higher than `ground`, or else stays put. */
  private step(across: Vec2, ground: Touch): Touch | undefined {
    const { surroundings, gait, position } = this;
    const { up, stepHeight } = gait;
    const { skin } = surroundings;
    if (stepHeight === 0) return undefined;
    const feet = dot(position, up) - this.leg - skin;
    // A round foot on a slope or a corner is lower than the point that it stands on.
    const limit = Math.max(feet, Math.min(dot(pointOf(ground), up), feet + stepHeight)) + stepHeight + skin;
    // A long stride could clear what it could not walk over.
    const stride = scale(across, Math.min(1, surroundings.size / (4 * length(across))));
    const trial = new Mover(surroundings, gait, this.leg, position);
    trial.advance(scale(up, limit - feet));
    const lifted = trial.position;
    trial.advance(stride);
    if (dot(subtract(trial.position, lifted), stride) < (Math.min(skin, length(stride)) * length(stride)) / 2)
      return undefined;
    const landing = trial.advance(subtract(position, lifted));
    if (landing && (!this.isGround(landing) || dot(pointOf(landing), up) > limit)) return undefined;
    this.position = trial.position;
    this.touches.push(...trial.touches);
    return landing ?? ground;
  }

  /** Comes down onto ground that is within reach. It follows the corner of a stair round, but not that of a cliff. */
  private snap(reach: number): Touch | undefined {
    const { surroundings, position, gait } = this;
    const down = scale(gait.up, -reach - surroundings.skin);
    const touch = surroundings.cast(position, down);
    if (!touch || !this.isGround(touch)) return undefined;
    if (dot(touch.normal, gait.up) < this.leastCosine) {
      const toe = subtract(position, scale(gait.up, this.leg));
      const probe = subtract(down, scale(gait.up, gait.stepHeight));
      const isBelow = surroundings
        .solidAlong(position, add(position, probe))
        .some(
          ({ piece }) => dot(surroundings.entryInto(piece, toe, probe)?.normal ?? ZERO, gait.up) >= this.leastCosine,
        );
      if (!isBelow) return undefined;
    }
    this.position = touch.position;
    return touch;
  }

  /** A gentle slope is ground. So is a corner of one, up to a step above the feet, on which a round foot has a steep normal. */
  private isGround(touch: Touch): boolean {
    const { up, stepHeight } = this.gait;
    const { skin } = this.surroundings;
    const facing = dot(touch.normal, up);
    if (facing >= this.leastCosine || facing <= 0) return facing > 0;
    const point = pointOf(touch);
    if (dot(subtract(point, touch.position), up) + this.leg > stepHeight + skin) return false;
    // The side of a step and its top may be two pieces, such as the links of a chain.
    return this.surroundings.along(touch.position).some(({ piece: { vertices, normals, radius }, isOneSided }) => {
      const isThere = (i: number): boolean =>
        length(subtract(point, vertices[i % vertices.length])) <= radius + skin / 100;
      const faces = vertices.length === 1 ? [] : isOneSided ? [normals[0]] : normals;
      return faces.some((normal, i) => dot(normal, up) >= this.leastCosine && (isThere(i) || isThere(i + 1)));
    });
  }
}
