// Kinematic targets. A step takes a body there by velocity, so that it pushes, carries and trips what it meets.

import { BodyField } from "../../model/body-columns.ts";
import {
  EDIT_AIM,
  EDIT_ARRIVE,
  EDIT_POSITION,
  EDIT_ROTATION,
  EDIT_SPIN,
  EDIT_TURN_ONLY,
  EDIT_VELOCITY,
  EDIT_WAKE,
} from "../../model/constants.ts";
import { withRoom } from "../../model/math/grow.ts";
import { rotationOf } from "../../model/math/trig.ts";
import { subtract } from "../../model/math/vec2.ts";
import type { Model } from "../../model/model.ts";
import { type Vec2, ZERO } from "../input/vec2.ts";
import type { BodyStore, Target } from "./body-store.ts";

/** A body that a step is to take to its target, and its row before that. */
export interface Aim {
  readonly slot: number;
  readonly target: Target;
  readonly row: Float64Array;
  /** The step's, and the origin that its points are measured from. */
  readonly tick: number;
  readonly origin: Vec2;
}

/** Shifts of the origin round a point by less than this, however far out it is. */
const SHIFT_ROUNDING = 1e-6;

export const isSame = (a: Vec2, b: Vec2): boolean => a.x === b.x && a.y === b.y;

/** Whether two points are the same, but for how shifts of the origin have rounded them. */
export const isAt = (a: Vec2, b: Vec2): boolean => Math.abs(a.x - b.x) + Math.abs(a.y - b.y) < SHIFT_ROUNDING;

/**
 * Shows a body at a position at once. The next step still takes it there: from `start`, and by default from where the
 * last one left it.
 */
export function glide(
  store: BodyStore,
  slot: number,
  position: Vec2,
  start = store.targets.get(slot)?.start ?? store.poseOf(slot).position,
): void {
  store.setPosition(slot, position);
  store.targets.set(slot, { position, angle: store.targets.get(slot)?.angle, start });
}

/** Before a step of `dt` seconds. */
export function aimAtTargets({ bodies, tick, origin }: Model, store: BodyStore, dt: number): Aim[] {
  const aims = Array.from(store.targets, ([slot, target]) => {
    const row = bodies.rowsFor(slot).slice(slot * BodyField.Stride, (slot + 1) * BodyField.Stride);
    return { slot, target, row, tick, origin };
  }).filter(({ row }) => row[BodyField.Enabled]);
  for (const { slot, target, row } of aims) {
    const { position, angle, start } = target;
    if (start) store.setPosition(slot, start);
    store.edit(slot, EDIT_WAKE | EDIT_AIM | (position ? 0 : EDIT_TURN_ONLY), {
      vector: angle === undefined ? ZERO : rotationOf(angle),
      point: position ?? ZERO,
      angular: 1 / (dt * row[BodyField.TimeScale]),
    });
  }
  store.targets.clear();
  return aims;
}

/** After it: stops each body, at its target to the last digit. */
export function arriveAtTargets({ bodies }: Model, store: BodyStore, aims: readonly Aim[], dt: number): void {
  for (const { slot, target } of aims) {
    const { position, angle } = target;
    const rows = bodies.rowsFor(slot);
    const row = slot * BodyField.Stride;
    // For a GPU world, whose read-backs this write outdates.
    for (let i = 0; i < 3; i++)
      rows[row + BodyField.DeltaX + i] = dt * rows[row + BodyField.TimeScale] * rows[row + BodyField.VelocityX + i];
    if (position) rows.set([position.x, position.y], row + BodyField.X);
    if (position) rows.fill(0, row + BodyField.VelocityX, row + BodyField.Spin);
    if (angle !== undefined) rows[row + BodyField.Spin] = 0;
    if (angle !== undefined) store.writeAngle(slot, angle);
    const parts =
      (position ? EDIT_POSITION | EDIT_VELOCITY : 0) | (angle === undefined ? 0 : EDIT_ROTATION | EDIT_SPIN);
    store.edit(slot, EDIT_ARRIVE | parts);
  }
}

/**
 * For a step that was refused: gives the bodies their targets back, and the motion that they had. On the GPU the host has
 * had them arrive, which the device has passed over, and the program may have written more since. That stays.
 */
export function takeBackAims(model: Model, store: BodyStore, aims: readonly Aim[], haveArrived: boolean): void {
  for (const { slot, target, row: before, tick, origin } of aims) {
    const rows = model.bodies.rowsFor(slot);
    const row = slot * BodyField.Stride;
    if (rows[row + BodyField.Id] !== before[BodyField.Id] || store.restartedAt[slot] > tick) continue;
    const pointAt = (field: BodyField): Vec2 => ({ x: rows[row + field], y: rows[row + field + 1] });
    const shift = subtract(model.origin, origin);
    const from = subtract({ x: before[BodyField.X], y: before[BodyField.Y] }, shift);
    const later = store.targets.get(slot);
    const { position, angle, start } = shiftTarget(target, shift);
    // Unless the program has written another, the device still has the velocity of the aim, wherever the body is by now.
    const stamps = (store.drivenAt = withRoom(store.drivenAt, 2 * slot + 2)).slice(2 * slot, 2 * slot + 2);
    const isMoving = position && (!haveArrived || (isSame(pointAt(BodyField.VelocityX), ZERO) && stamps[0] <= tick));
    const isTurning = angle !== undefined && (!haveArrived || (rows[row + BodyField.Spin] === 0 && stamps[1] <= tick));
    const isKinematic = rows[row + BodyField.Type] === before[BodyField.Type];
    const keepsPosition =
      isMoving && isKinematic && (!haveArrived || isAt(later?.start ?? pointAt(BodyField.X), position));
    const keepsAngle = isTurning && isKinematic && (!haveArrived || isSame(pointAt(BodyField.Cos), rotationOf(angle)));
    if (keepsPosition && !later?.start) {
      if (start) store.setPosition(slot, position);
      else rows.set([from.x, from.y], row + BodyField.X);
    }
    if (keepsAngle) rows.set(before.subarray(BodyField.Cos, BodyField.CenterX), row + BodyField.Cos);
    if (isMoving)
      store.setVelocity(slot, { x: before[BodyField.VelocityX], y: before[BodyField.VelocityY] }, undefined);
    if (isTurning) store.setVelocity(slot, undefined, before[BodyField.Spin]);
    // Those two are no writes of the program's.
    store.drivenAt.set(stamps, 2 * slot);
    if (!later && !keepsPosition && !keepsAngle) continue;
    store.targets.set(slot, {
      position: later?.position ?? (keepsPosition ? position : undefined),
      angle: later?.angle ?? (keepsAngle ? angle : undefined),
      start: keepsPosition ? (start ?? (later?.start && from)) : later?.start,
    });
  }
}

/** Once the point `offset` has become the origin. */
export const shiftTarget = ({ position, angle, start }: Target, offset: Vec2): Target => ({
  position: position && subtract(position, offset),
  angle,
  start: start && subtract(start, offset),
});

export function shiftTargets({ targets }: BodyStore, offset: Vec2): void {
  for (const [slot, target] of targets) targets.set(slot, shiftTarget(target, offset));
}
