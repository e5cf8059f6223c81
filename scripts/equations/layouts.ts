// Where the members of the equations' records lie in the CPU engine's rows.

import { join } from "node:path";
import type { ESTree as Typed } from "vite";
import type { Kind, RecordType } from "../../translator/program.ts";
import { moduleAt, ROOT } from "./modules.ts";

const SOLVER = "cpu-reference/solver/state.ts";
const PAIRS = "cpu-reference/broad-phase/pair-list.ts";
const COLLISION = "cpu-reference/solver/collision.ts";
const JOINTS = "model/joint-columns.ts";

/**
 * For a record: the file and the enum of its fields, and the fields that are not named after their members. A vector's is
 * that of its x. The members of any other record lie one after another.
 */
export const LAYOUTS: Readonly<Record<string, readonly [string, string, Record<string, string>?]>> = {
  Plan: ["cpu-reference/wasm/header.ts", "Planned"],
  Body: ["model/body-columns.ts", "BodyField", { deltaPosition: "DeltaX" }],
  Surface: ["model/collider-columns.ts", "ColliderField"],
  Drive: ["cpu-reference/forces/forces.ts", "DriveField"],
  Motion: [SOLVER, "MotionField", { deltaPosition: "ShiftX" }],
  Constraint: [SOLVER, "ConstraintField"],
  Row: [SOLVER, "RowField"],
  Approaches: [SOLVER, "ColdField"],
  Material: ["model/material.ts", "MaterialField"],
  Contact: [PAIRS, "ContactField"],
  Carried: [PAIRS, "ContactField"],
  Rest: [PAIRS, "ContactField"],
  Mover: [COLLISION, "MoverField"],
  Blow: [COLLISION, "BlowField"],
  Collision: [COLLISION, "CollisionField"],
  JointRow: ["cpu-reference/joints/state.ts", "JointRowField"],
  JointSettings: [JOINTS, "JointField", { rest: "Target" }],
  JointFrame: [JOINTS, "JointField"],
  JointReadings: [JOINTS, "JointField"],
  JointImpulses: [JOINTS, "JointField"],
};

/** The values of an enum, whose initialisers may add numbers and the members of enums of the same file. */
function enumOf(file: string, name: string): Map<string, number> {
  const values = new Map<string, number>();
  const valueOf = (node: Typed.Node): number => {
    if (node.type === "BinaryExpression" && node.operator === "+") return valueOf(node.left) + valueOf(node.right);
    if (node.type === "MemberExpression") return enumOf(file, nameOf(node.object)).get(nameOf(node.property)) ?? NaN;
    return node.type === "Literal" ? Number(node.value) : (values.get(nameOf(node)) ?? NaN);
  };
  const nameOf = (node: Typed.Node): string => (node as Typed.IdentifierName).name;
  let next = 0;
  for (const { id, initializer } of (moduleAt(join(ROOT, file)).declarations.get(name) as Typed.TSEnumDeclaration).body
    .members)
    next = 1 + values.set(nameOf(id), initializer ? valueOf(initializer) : next).get(nameOf(id))!;
  return values;
}

export const scalarCountOf = (type: Kind | RecordType): number =>
  typeof type === "string" ? 1 : Object.values(type.members).reduce((sum, member) => sum + scalarCountOf(member), 0);

/** In numbers. `step` is that between members with no fields of their own: 2 where two records are interleaved. */
export function offsetIn(type: Kind | RecordType, [key, ...rest]: readonly string[], step: number): number {
  if (typeof type === "string" || key === undefined) return 0;
  const inner = offsetIn(type.members[key], rest, type.name === "Constraint" ? 2 : step);
  if (!(type.name in LAYOUTS)) {
    const before = Object.values(type.members).slice(0, Object.keys(type.members).indexOf(key));
    return step * before.reduce((sum, member) => sum + scalarCountOf(member), 0) + inner;
  }
  const [file, name, fields] = LAYOUTS[type.name];
  const [values, field] = [enumOf(file, name), fields?.[key] ?? key[0].toUpperCase() + key.slice(1)];
  const offset = values.get(field) ?? values.get(`${field}X`) ?? NaN;
  if (Number.isNaN(offset)) throw new Error(`${file}: ${name} has no field for ${type.name}.${key}.`);
  return offset + inner;
}
