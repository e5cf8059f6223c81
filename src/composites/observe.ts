import { BodyField } from "../../model/body-columns.ts";
import { DISTANCE_JOINT, GEAR_JOINT, PRISMATIC_JOINT } from "../../model/constants.ts";
import { measureAngle } from "../../model/joint-angle.ts";
import { JointField } from "../../model/joint-columns.ts";
import { dot, length, normalize, subtract } from "../../model/math/vec2.ts";
import type { Model } from "../../model/model.ts";
import type { Body } from "../api/bodies.ts";
import type { Observation } from "../api/composites.ts";
import type { JointRecord } from "../joints/joint-store.ts";

/** A joint's coordinate, and its rate. */
function motionOf(model: Model, record: JointRecord): [number, number] {
  const { bodyA, bodyB, handle } = record;
  const type = record.field(JointField.Type);
  if (type === GEAR_JOINT) return [0, 0];
  if (type !== PRISMATIC_JOINT && type !== DISTANCE_JOINT)
    return [measureAngle(model, record.slot), bodyB.angularVelocity - bodyA.angularVelocity];
  const { anchorA, anchorB } = handle;
  const span = subtract(anchorB, anchorA);
  if (type === DISTANCE_JOINT && length(span) === 0) return [0, 0];
  const axis = normalize(type === DISTANCE_JOINT ? span : bodyA.toWorldVector(record.values.localAxis!));
  return [dot(span, axis), dot(subtract(bodyB.velocityAt(anchorB), bodyA.velocityAt(anchorB)), axis)];
}

/** The observation of a world whose state is the host's. */
export function observeOnHost(model: Model, bodies: readonly Body[], records: readonly JointRecord[]): Observation {
  const { rows } = model.bodies;
  const [transforms, velocities, joints] = [bodies, bodies, records].map((all) => new Float32Array(4 * all.length));
  bodies.forEach((body, i) => {
    if (body.destroyed) return;
    const row = body.index * BodyField.Stride;
    for (let k = 0; k < 4; k++) transforms[4 * i + k] = rows[row + BodyField.X + k];
    for (let k = 0; k < 3; k++) velocities[4 * i + k] = rows[row + BodyField.VelocityX + k];
  });
  records.forEach((record, i) => {
    if (record.remains) return;
    const loads = [record.field(JointField.MotorLoad), length(record.handle.reactionForce)];
    joints.set([...motionOf(model, record), ...loads], 4 * i);
  });
  return { transforms, velocities, joints };
}
