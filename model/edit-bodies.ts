// What an edit does beyond writing values. On the CPU this is the edit. For a GPU world it gives
// the host's estimate, and the kernel of the same name does it again to the true state.

import { islandOfOne } from "./activity.ts";
import { BodyField } from "./body-columns.ts";
import {
  AWAKE,
  DYNAMIC,
  EDIT_AIM,
  EDIT_ARRIVE,
  EDIT_FORCE,
  EDIT_IMPULSE,
  EDIT_IN_WORLD,
  EDIT_MOVE,
  EDIT_POSITION,
  EDIT_RESET,
  EDIT_RESTART,
  EDIT_ROTATION,
  EDIT_SLEEP,
  EDIT_TURN_ONLY,
  EDIT_WAKE,
  FROZEN,
  INERT,
  LABEL_LIMIT,
  RESTING,
  STATIC,
  THAW_STEPS,
} from "./constants.ts";
import { angleOf } from "./math/trig.ts";
import { cross, rotate, subtract, unrotate, type Vec2 } from "./math/vec2.ts";
import type { Model } from "./model.ts";

/** The terms of an edit that acts on what is there. Those of EDIT_AIM are the rotation or zero, the position, and 1 / time. */
export interface Operands {
  /** A force or an impulse, on the world's axes. For a move, the turn as (cos, sin). */
  readonly vector: Vec2;
  /** Where the force or impulse acts, in the body's frame. For a move, the shift of the origin in that frame. */
  readonly point: Vec2;
  /** A torque or an angular impulse. */
  readonly angular: number;
}

export function editBody(model: Model, slot: number, parts: number, operands?: Operands): void {
  const { activity } = model;
  const bodies = model.bodies.rowsFor(slot);
  const body = slot * BodyField.Stride;
  const isSimulated = bodies[body + BodyField.Enabled] === 1 && bodies[body + BodyField.Type] > STATIC;
  activity.reserve(slot + 1);
  model.jointGraph.reserve(slot + 1);
  activity.noteChange(slot, model.tick);
  model.noteEdit();
  model.revision++;

  thaw(model, slot);
  if (parts & EDIT_RESET) bodies[body + BodyField.Warmth] = 0;
  if (parts & EDIT_WAKE) wake(model, slot, isSimulated ? AWAKE : INERT);
  if (parts & EDIT_SLEEP && activity.islands[slot] === AWAKE) {
    activity.set(slot, islandOfOne(slot));
    bodies.fill(0, body + BodyField.VelocityX, body + BodyField.Spin + 1);
  }
  if (parts & EDIT_RESET) {
    if (!(parts & EDIT_RESTART)) activity.wasAsleep[slot] = Number(activity.islands[slot] < LABEL_LIMIT);
    activity.isDoomed[slot] = 0;
  }
  if (!isSimulated || parts & EDIT_SLEEP) bodies.fill(0, body + BodyField.ForceX, body + BodyField.Turn + 1);
  if (parts & (EDIT_POSITION | EDIT_ROTATION | EDIT_MOVE) && !(parts & (EDIT_RESET | EDIT_ARRIVE))) {
    // A body that jumps is not drawn on its way there.
    bodies.fill(0, body + BodyField.DeltaX, body + BodyField.Turn + 1);
    if (!isSimulated) activity.setWakeFlag(islandOfOne(slot), model.tick);
  }
  if (operands) applyOperands(model, slot, parts, operands);
}

/** Gives a body its state, AWAKE or INERT, and sets the wake flag of the island that it slept in. */
export function wake(model: Model, slot: number, state: number): void {
  const { activity } = model;
  const island = activity.islands[slot];
  if (island < LABEL_LIMIT && island !== islandOfOne(slot)) activity.setWakeFlag(island, model.tick);
  rouse(model, slot, state);
}

/** The same, without the wake flag. */
export function rouse(model: Model, slot: number, state: number): void {
  thaw(model, slot);
  model.activity.set(slot, state);
  model.bodies.rowsFor(slot)[slot * BodyField.Stride + BodyField.StillTime] = 0;
}

/** Has a body that rests simulated again. One that sleeps will be once it wakes. */
export function thaw({ activity, bodies }: Model, slot: number): void {
  const rows = bodies.rowsFor(slot);
  const at = slot * BodyField.Stride + BodyField.Warmth;
  if (rows[at] === FROZEN) rows[at] = THAW_STEPS;
  if (activity.islands[slot] === RESTING) activity.set(slot, AWAKE);
}

export function applyOperands(model: Model, slot: number, parts: number, { vector, point, angular }: Operands): void {
  const bodies = model.bodies.rowsFor(slot);
  const body = slot * BodyField.Stride;
  const rotation = { x: bodies[body + BodyField.Cos], y: bodies[body + BodyField.Sin] };
  if (parts & EDIT_AIM) {
    const turn = unrotate(rotation, vector);
    if (vector.x !== 0 || vector.y !== 0) bodies[body + BodyField.Spin] = angular * angleOf(turn.x, turn.y);
    if (parts & EDIT_TURN_ONLY) return;
    bodies[body + BodyField.VelocityX] = angular * (point.x - bodies[body + BodyField.X]);
    bodies[body + BodyField.VelocityY] = angular * (point.y - bodies[body + BodyField.Y]);
    return;
  }
  if (parts & EDIT_MOVE) {
    const arm = subtract({ x: bodies[body + BodyField.X], y: bodies[body + BodyField.Y] }, point);
    const inWorld = vector.x === 1 && vector.y === 0 ? point : subtract(rotate(vector, arm), arm);
    const shift = parts & EDIT_IN_WORLD ? inWorld : rotate(rotation, point);
    const turned = rotate(rotation, vector);
    bodies[body + BodyField.X] += shift.x;
    bodies[body + BodyField.Y] += shift.y;
    bodies[body + BodyField.Cos] = turned.x;
    bodies[body + BodyField.Sin] = turned.y;
    return;
  }
  if (bodies[body + BodyField.Type] !== DYNAMIC || model.activity.islands[slot] !== AWAKE) return;
  const center = { x: bodies[body + BodyField.CenterX], y: bodies[body + BodyField.CenterY] };
  const moment = angular + cross(rotate(rotation, subtract(point, center)), vector);
  if (parts & EDIT_IMPULSE) {
    bodies[body + BodyField.VelocityX] += bodies[body + BodyField.InverseMass] * vector.x;
    bodies[body + BodyField.VelocityY] += bodies[body + BodyField.InverseMass] * vector.y;
    bodies[body + BodyField.Spin] += bodies[body + BodyField.InverseInertia] * moment;
  } else if (parts & EDIT_FORCE) {
    bodies[body + BodyField.ForceX] += vector.x;
    bodies[body + BodyField.ForceY] += vector.y;
    bodies[body + BodyField.Torque] += moment;
  }
}
