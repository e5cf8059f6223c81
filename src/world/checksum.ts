import { BodyField } from "../../model/body-columns.ts";
import { AWAKE, STATIC, VACANT } from "../../model/constants.ts";
import { FixtureField } from "../../model/fixture-columns.ts";
import { JointField } from "../../model/joint-columns.ts";
import { Digest } from "../snapshot/checksum.ts";
import { LOADS } from "../stores/attribute-store.ts";
import type { Registry } from "./registry.ts";

/** A level has many fixtures. A difference in what these leave out shows once it has changed a motion. */
const FIXTURE_FIELDS = [FixtureField.Body, FixtureField.Friction, FixtureField.Restitution, FixtureField.Enabled];

/** It leaves out what a GPU world does not read back, and ids, which a `restore` changes. */
export function checksumOfWorld({ model, fixtures, plugins, backend }: Registry): number {
  const digest = new Digest();
  const { bodies, joints, activity } = model;
  const { rows } = bodies;
  for (let slot = 0, row = 0; slot < bodies.slotCount; slot++, row += BodyField.Stride) {
    const type = rows[row + BodyField.Type];
    if (type === VACANT) continue;
    digest.add(16 * slot + 4 * type + 2 * rows[row + BodyField.Enabled] + Number(activity.islands[slot] === AWAKE));
    digest.addAll(rows, row + BodyField.X, row + (type === STATIC ? BodyField.CenterX : BodyField.Type));
  }
  const { rows: fixtureRows } = fixtures.table;
  fixtures.shapes.forEach((shape, slot) => {
    if (!shape) return;
    for (const field of FIXTURE_FIELDS) digest.add(fixtureRows[slot * FixtureField.Stride + field]);
    digest.add(shape.area + shape.size + shape.centroid.x + shape.centroid.y / 2);
  });
  for (let row = 0; row < joints.slotCount * JointField.Stride; row += JointField.Stride) {
    if (joints.rows[row + JointField.Type] === 0) continue;
    digest.addAll(joints.rows, row + JointField.Type, row + JointField.Id);
    digest.addAll(joints.rows, row + JointField.BodyA, row + JointField.Angle);
  }
  for (const { name, values, width } of backend.kind === "cpu" ? model.attributes : [])
    if (name !== LOADS) digest.addAll(values, 0, bodies.slotCount * width);
  for (const plugin of plugins.list) plugin.addToDigest(digest);
  return digest.finish();
}
