// Kinematic targets. A step takes a body there by velocity, so that it pushes, carries and trips what it meets.

import { BodyField } from "../../model/body-columns.ts";
import {
  EDIT_AIM,
  EDIT_ARRIVE,
  EDIT_POSITION,
  EDIT_ROTATION,
  EDIT_SPIN,
  EDIT_VELOCITY,
  EDIT_WAKE,
} from "../../model/constants.ts";
import { rotationOf } from "../../model/math/trig.ts";
import type { Model } from "../../model/model.ts";
import { type Vec2, ZERO } from "../input/vec2.ts";
import type { BodyStore, Target } from "./body-store.ts";

/** Shows a body at a position at once. The next step still takes it there, from where the last one left it. */
export function glide(store: BodyStore, slot: number, position: Vec2): void {
  const start = store.targets.get(slot)?.start ?? store.poseOf(slot).position;
  store.setPosition(slot, position);
  store.targets.set(slot, { position, angle: undefined, start });
}

/** Before a step of `dt` seconds. Returns the targets that it is to reach. */
export function aimAtTargets({ bodies }: Model, store: BodyStore, dt: number): [number, Target][] {
  const fieldOf = (slot: number, field: BodyField): number => bodies.rowsFor(slot)[slot * BodyField.Stride + field];
  const targets = [...store.targets].filter(([slot]) => fieldOf(slot, BodyField.Enabled));
  for (const [slot, { position, angle, start }] of targets) {
    const vector = angle === undefined ? ZERO : rotationOf(angle);
    if (start) store.setPosition(slot, start);
    store.edit(slot, EDIT_WAKE | EDIT_AIM, {
      vector,
      point: position,
      angular: 1 / (dt * fieldOf(slot, BodyField.TimeScale)),
    });
  }
  store.targets.clear();
  return targets;
}

/** After it: stops each body, at its target to the last digit. */
export function arriveAtTargets({ bodies }: Model, store: BodyStore, targets: [number, Target][], dt: number): void {
  for (const [slot, { position, angle }] of targets) {
    const rows = bodies.rowsFor(slot);
    const row = slot * BodyField.Stride;
    // For a GPU world, whose read-backs this write outdates.
    for (let i = 0; i < 3; i++)
      rows[row + BodyField.DeltaX + i] = dt * rows[row + BodyField.TimeScale] * rows[row + BodyField.VelocityX + i];
    rows[row + BodyField.X] = position.x;
    rows[row + BodyField.Y] = position.y;
    rows.fill(0, row + BodyField.VelocityX, row + BodyField.Spin + Number(angle !== undefined));
    if (angle !== undefined) store.writeAngle(slot, angle);
    store.edit(
      slot,
      EDIT_ARRIVE | EDIT_POSITION | EDIT_VELOCITY | (angle === undefined ? 0 : EDIT_ROTATION | EDIT_SPIN),
    );
  }
}

/** Once the point `offset` has become the origin. */
export function shiftTargets({ targets }: BodyStore, offset: Vec2): void {
  const shifted = ({ x, y }: Vec2): Vec2 => ({ x: x - offset.x, y: y - offset.y });
  for (const [slot, { position, angle, start }] of targets)
    targets.set(slot, { position: shifted(position), angle, start: start && shifted(start) });
}
