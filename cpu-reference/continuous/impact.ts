import {
  FAST_SHARE,
  MAX_ADVANCES,
  MIN_SINK,
  ONE_SIDED,
  ONE_WAY,
  SINK_SHARE,
  SLOP,
  SPECULATIVE_DISTANCE,
} from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { Advancement, Outcome } from "../geometry/advancement.ts";
import { areSolidAlong, heightOver, type OneWays } from "../narrow-phase/one-way.ts";
import type { Path } from "./path.ts";
import { Separation } from "../narrow-phase/separation.ts";

/**
 * Gives an advancement the gap from `a` to `b`, and the most that it can shrink from then on, for each share of the step.
 *
 * A large shape that turns swings far, and yet hardly moves against what turns with it. So the lesser of two bounds
 * counts: one in the world's frame, and one in that of `b`. There the centre of `a`, at r, has the velocity
 * w = Δ - θ × r and an acceleration of at most 2 θ Δ + θ² r, where Δ is the relative shift and θ the turn of `b`.
 */
export function boundGap(a: Path, b: Path, { gap, normalX, normalY }: Separation, advancement: Advancement): void {
  const { time } = advancement;
  const dx = a.shiftX - b.shiftX;
  const dy = a.shiftY - b.shiftY;
  advancement.gap = gap;
  advancement.closing = normalX * dx + normalY * dy + a.swing + b.swing;
  if (b.swing === 0) return;
  const x = a.x - b.x + time * dx;
  const y = a.y - b.y + time * dy;
  a.measureBend(b);
  const straying = Math.abs(a.turn - b.turn) * (a.armLength + a.outerRadius) + (a.bend * (1 - time)) / 2;
  const inFrame = normalX * (dx + b.turn * y) + normalY * (dy - b.turn * x) + straying;
  advancement.closing = Math.min(advancement.closing, inFrame);
}

/** Whether a collider moves so far against another that contacts alone might not catch it. */
export function isFast(own: Path, other: Path): boolean {
  const dx = own.shiftX - other.shiftX;
  const dy = own.shiftY - other.shiftY;
  const most = FAST_SHARE * own.innerRadius;
  if (Math.sqrt(dx * dx + dy * dy) + own.swing + other.swing <= most) return false;
  const x = dx + other.turn * (own.y - other.y);
  const y = dy - other.turn * (own.x - other.x);
  const swing = Math.abs(own.turn - other.turn) * (own.armLength + own.outerRadius);
  own.measureBend(other);
  return Math.sqrt(x * x + y * y) + swing + own.bend / 2 > most;
}

/** Finds when a moving collider must stop. */
export class Impact {
  /** The share of the step that the collider may take. The caller sets it to 1, and each impact lowers it. */
  time = 1;
  private readonly advancement = new Advancement();
  private readonly separation: Separation;

  constructor(
    private readonly model: Model,
    private readonly oneWays: OneWays,
  ) {
    this.separation = new Separation(model.unit);
  }

  /**
   * An impact counts only if it would sink the collider well into the other, so that one which skims
   * a surface goes on. It then stops where it first touches, or if it starts so, where it has sunk.
   * On a leg a ball may sink by only the slop, so that it follows a curve closely. Returns false if the two pass through each other.
   */
  sweepShape(own: Path, other: Path, isLeg: boolean): boolean {
    const { model, separation, advancement } = this;
    const unit = Math.min(own.unit, other.unit);
    const slop = SLOP * unit;
    const sink = Math.max(
      MIN_SINK * unit,
      Math.min(
        Math.max(isLeg && own.outerRadius === 0 ? 0 : SINK_SHARE * own.innerRadius, slop),
        (own.innerRadius + other.innerRadius) / 2,
      ),
    );
    separation.measure(own.hullAt(model, 0), other.hullAt(model, 0));
    const deep = Math.min(separation.gap, 0) - sink;
    let isApart = separation.gap > slop;
    let touchedAt = -1;
    advancement.start(1, MAX_ADVANCES);
    for (;;) {
      advancement.aim(isApart ? slop / 2 : deep, isApart ? slop : deep + sink / 4, 0);
      boundGap(own, other, separation, advancement);
      if (!advancement.advance()) break;
      const { time } = advancement;
      separation.measure(own.hullAt(model, time), other.hullAt(model, time));
      if (!isApart || separation.gap > slop) continue;
      if (!areSolidAlong(model, own.slot, other.slot, separation)) return false;
      isApart = false;
      touchedAt = time;
    }
    if (advancement.outcome !== Outcome.Missed) this.time = touchedAt >= 0 ? touchedAt : advancement.time;
    return true;
  }

  /**
   * The last resort, for a collider that a crowd or a spin drives on in spite of its contact: its
   * centroid keeps clear of one that cannot yield. Its closing speed and its acceleration are taken in the frame of that.
   */
  sweepCentroid(own: Path, fixed: Path): void {
    const { model, separation, advancement } = this;
    separation.measure(own.centroidAt(0), fixed.hullAt(model, 0));
    if (separation.gap <= 0) return;
    const clearance = Math.max(MIN_SINK * own.unit, Math.min(SINK_SHARE * own.innerRadius, separation.gap / 2));
    const dx = own.shiftX - fixed.shiftX;
    const dy = own.shiftY - fixed.shiftY;
    advancement.start(this.time, MAX_ADVANCES);
    // However near it is, a centroid that is leaving may go on.
    advancement.aim(clearance, -Infinity, clearance / 4);
    if (fixed.turn !== 0) own.measureBend(fixed);
    advancement.acceleration = own.turn * own.turn * own.armLength + (fixed.turn === 0 ? 0 : own.bend);
    for (;;) {
      const x = own.x - fixed.x + advancement.time * dx + own.armX;
      const y = own.y - fixed.y + advancement.time * dy + own.armY;
      advancement.gap = separation.gap;
      advancement.closing =
        separation.normalX * (dx - own.turn * own.armY + fixed.turn * y) +
        separation.normalY * (dy + own.turn * own.armX - fixed.turn * x);
      if (!advancement.advance()) break;
      const { time } = advancement;
      separation.measure(own.centroidAt(time), fixed.hullAt(model, time));
    }
    if (advancement.outcome !== Outcome.Missed) this.time = Math.min(this.time, advancement.time);
  }

  /** Whether two colliders are joined, or start the step behind a one-sided one or on their way through a one-way one. */
  arePassing(own: Path, other: Path): boolean {
    const { model, separation } = this;
    if (
      model.jointGraph.isFilteredByJoint(own.body, other.body) ||
      this.isBehind(own, other) ||
      this.isBehind(other, own)
    )
      return true;
    const { passingAt } = this.oneWays;
    if (!((own.flags | other.flags) & ONE_WAY)) return false;
    if (passingAt[other.flags & ONE_WAY ? own.body : other.body] !== model.tick) return false;
    const reach = SPECULATIVE_DISTANCE * Math.min(own.unit, other.unit);
    if (heightOver(model, own.slot, other.slot, 0) < -reach) return true;
    if (passingAt[own.body] !== passingAt[other.body]) return false;
    separation.measure(own.hullAt(model, 0), other.hullAt(model, 0));
    return separation.gap < reach;
  }

  private isBehind(path: Path, segment: Path): boolean {
    if (!(segment.flags & ONE_SIDED)) return false;
    const line = segment.hullAt(this.model, 0);
    const point = path.centroidAt(0);
    return line.normalX[0] * (point.x[0] - line.x[0]) + line.normalY[0] * (point.y[0] - line.y[0]) < 0;
  }
}
