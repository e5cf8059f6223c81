// Makes a body what a kernel has left in its view.

import { isAwake, islandOfOne } from "../../model/activity.ts";
import { BodyField } from "../../model/body-columns.ts";
import { AWAKE, DYNAMIC, GONE, LABEL_LIMIT, LEFT, MAX_FORCE, RAN_AWAY } from "../../model/constants.ts";
import { rouse, thaw } from "../../model/edit-bodies.ts";
import { isInRange } from "../../model/finite.ts";
import { writeRotation } from "../../model/math/trig.ts";
import type { Model } from "../../model/model.ts";
import { type BodyView, isWoken } from "./body-view.ts";
import type { UndoLog } from "./undo-log.ts";

const isCoordinate = (value: unknown): boolean => typeof value === "number" && isInRange(value);
const isForce = (value: unknown): boolean => typeof value === "number" && Math.abs(value) <= MAX_FORCE;

function isSound({ position, angle, velocity, angularVelocity, force, torque }: BodyView["body"]): boolean {
  return (
    isCoordinate(position.x) &&
    isCoordinate(position.y) &&
    isCoordinate(angle) &&
    isCoordinate(velocity.x) &&
    isCoordinate(velocity.y) &&
    isCoordinate(angularVelocity) &&
    isForce(force.x) &&
    isForce(force.y) &&
    isForce(torque)
  );
}

/** Writes three numbers, and says whether that changed them. */
function put(rows: Float64Array, at: number, { x, y }: { x: number; y: number }, z: number): boolean {
  const isChanged = rows[at] !== x || rows[at + 1] !== y || rows[at + 2] !== z;
  rows[at] = x;
  rows[at + 1] = y;
  rows[at + 2] = z;
  return isChanged;
}

/** Takes what the kernels of one stage write. The rest of an island wakes only once all have run, so order cannot matter. */
export class BodyWriter {
  /** That of the step which is to act on the writes. */
  tick = 0;
  /** Present in the stage that may have to be undone. */
  log: UndoLog | undefined;
  private readonly wokenIslands: number[] = [];

  constructor(private readonly model: Model) {}

  /** Returns LEFT or RAN_AWAY if the body is now GONE, and else 0. It leaves as the kernel wrote it, if that is sound. */
  apply(slot: number, view: BodyView, allowsSleep: boolean): number {
    const { model, tick } = this;
    const { activity } = model;
    const { rows } = model.bodies;
    const { body } = view;
    const row = slot * BodyField.Stride;
    this.log?.keepBody(slot);
    if (!isSound(body)) return this.takeOut(slot, body.destroy ? LEFT : RAN_AWAY);

    const isTurned = body.angle !== view.angle;
    const isMoved = put(rows, row + BodyField.X, body.position, rows[row + BodyField.Cos]) || isTurned;
    const isPushed = put(rows, row + BodyField.ForceX, body.force, body.torque);
    const isDriven = put(rows, row + BodyField.VelocityX, body.velocity, body.angularVelocity);
    if (rows[row + BodyField.Type] !== DYNAMIC) rows.fill(0, row + BodyField.ForceX, row + BodyField.Torque + 1);
    if (isTurned) {
      rows[row + BodyField.Cos] = body.angle;
      writeRotation(rows, row + BodyField.Cos, rows, row + BodyField.Cos);
    }
    if (body.destroy) return this.takeOut(slot, LEFT);
    if (isMoved) {
      rows.fill(0, row + BodyField.DeltaX, row + BodyField.Turn + 1);
      activity.noteChange(slot, tick);
    }

    const wasAwake = isWoken(model, slot);
    const wakes = isMoved || (!isAwake(activity.islands[slot]) && (wasAwake || body.awake || isPushed || isDriven));
    if (wakes) this.wake(slot, AWAKE);
    if (isPushed || isDriven || wasAwake !== body.awake) thaw(model, slot);
    if (wasAwake && !body.awake && allowsSleep && rows[row + BodyField.AllowSleep] === 1) {
      activity.set(slot, islandOfOne(slot));
      activity.noteChange(slot, tick);
      rows.fill(0, row + BodyField.VelocityX, row + BodyField.Spin + 1);
      rows.fill(0, row + BodyField.ForceX, row + BodyField.Turn + 1);
    }
    return 0;
  }

  finish(): void {
    for (const island of this.wokenIslands.splice(0)) this.model.activity.setWakeFlag(island, this.tick);
  }

  private takeOut(slot: number, fate: number): number {
    const { activity } = this.model;
    this.wake(slot, GONE);
    activity.setWakeFlag(islandOfOne(slot), this.tick);
    activity.noteChange(slot, this.tick);
    activity.isDoomed[slot] = Number(fate === LEFT);
    return fate;
  }

  private wake(slot: number, state: number): void {
    const island = this.model.activity.islands[slot];
    if (island < LABEL_LIMIT && island !== islandOfOne(slot)) this.wokenIslands.push(island);
    rouse(this.model, slot, state);
  }
}
