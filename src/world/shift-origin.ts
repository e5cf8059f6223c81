import { BodyField } from "../../model/body-columns.ts";
import { MAX_COORDINATE, SHIFT_ORIGIN, VACANT } from "../../model/constants.ts";
import { subtract } from "../../model/math/vec2.ts";
import { between, vector } from "../input/checks.ts";
import type { Vec2 } from "../input/vec2.ts";
import { shiftTargets } from "../stores/targets.ts";
import type { Registry } from "./registry.ts";
import type { Stepper } from "./stepper.ts";

const coordinate = between(-MAX_COORDINATE, MAX_COORDINATE);

/** What is out of range could be neither stepped nor loaded from a snapshot. */
function assertInRange(
  { model, joints, bodies }: Registry,
  { fields, settings: { bounds } }: Stepper,
  shift: Vec2,
): void {
  const given = [...fields.live.values()].map(({ position }) => position).concat(joints.worldPoints());
  for (const { position, start = position } of bodies.targets.values()) if (position) given.push(position, start!);
  if (bounds) given.push(bounds.min, bounds.max);
  for (const point of given) vector(subtract(point, shift), "shiftOrigin: a shifted field, joint or bound");
  const { rows, slotCount } = model.bodies;
  for (let row = 0; row < slotCount * BodyField.Stride; row += BodyField.Stride) {
    if (rows[row + BodyField.Type] === VACANT) continue;
    coordinate(rows[row + BodyField.X] - shift.x, "shiftOrigin: a shifted body.x");
    coordinate(rows[row + BodyField.Y] - shift.y, "shiftOrigin: a shifted body.y");
  }
}

/** Makes the point `shift` the origin. */
export function shiftOrigin(registry: Registry, stepper: Stepper, shift: Vec2): void {
  const { fields, settings } = stepper;
  assertInRange(registry, stepper, shift);
  registry.editWorld("shiftOrigin", { kind: SHIFT_ORIGIN, position: shift, radius: 0, impulse: 0 });
  registry.model.isShifted = true;
  registry.tree.noteShift();
  for (const { written, slotCount } of [registry.model.bodies, registry.model.colliders])
    for (let slot = 0; slot < slotCount; slot++) written.add(slot);
  registry.joints.shift(shift);
  fields.shift(shift);
  shiftTargets(registry.bodies, shift);
  settings.bounds &&= { min: subtract(settings.bounds.min, shift), max: subtract(settings.bounds.max, shift) };
}
