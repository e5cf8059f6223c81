import { ConstraintField, LinkField, MotionField, RowField } from "../../cpu-reference/solver/state.ts";
import { Planned } from "../../cpu-reference/wasm/header.ts";
import { EXPLAINED_DEPTHS, SLOP } from "../../model/constants.ts";
import { add, lanes, least, sub } from "../common/lanes.ts";
import { dot, perpendicular, scaled } from "../common/math.ts";
import { constraintAt, F64, get, get2, linkAt, motionOf, planned, set, set2 } from "../common/memory.ts";
import { complianceOf, partsOf } from "./prepare.ts";

/** Adds to an x, a y and an angle that follow each other in a row. */
function addTo(motion: i32, field: MotionField, linear: v128, angular: f64): void {
  set2(motion, field, add(get2(motion, field), linear));
  set(motion, field + 2, get(motion, field + 2) + angular);
}

/** Twin: solver/project.ts */
function projectOverlap(constraint: i32, normal: v128, a: i32, b: i32, partsA: f64, partsB: f64): void {
  const shift = dot(normal, sub(get2(b, MotionField.ShiftX), get2(a, MotionField.ShiftX)));
  let sum = 0.0;
  let squares = 0.0;
  let armA = 0.0;
  let armB = 0.0;
  for (let point = 0; point < 2; point++) {
    const row = constraint + F64 * (ConstraintField.Row1 + point * RowField.Stride);
    const gap =
      get(row, RowField.Separation) +
      shift +
      get(row, RowField.ArmB) * get(b, MotionField.Turn) -
      get(row, RowField.ArmA) * get(a, MotionField.Turn);
    const depth = -gap - SLOP * planned(Planned.Unit);
    if (depth <= 0 || get(row, RowField.Mass) === 0) continue;
    const isAnchored = get(a, MotionField.InverseMass) === 0 || get(b, MotionField.InverseMass) === 0;
    const compliance = complianceOf(isAnchored ? Planned.AnchoredSoftness : Planned.Softness);
    const explained = (get(row, RowField.Impulse) * compliance) / get(row, RowField.Mass);
    const excess = least(depth - EXPLAINED_DEPTHS * explained, planned(Planned.MaxPush));
    if (!(excess > 0)) continue;
    sum += excess;
    squares += excess * excess;
    armA += excess * get(row, RowField.ArmA);
    armB += excess * get(row, RowField.ArmB);
  }
  if (sum === 0) return;
  const shiftA = partsA * get(a, MotionField.InverseMass);
  const shiftB = partsB * get(b, MotionField.InverseMass);
  const turnA = (partsA * get(a, MotionField.InverseInertia) * armA) / sum;
  const turnB = (partsB * get(b, MotionField.InverseInertia) * armB) / sum;
  const push = squares / (sum * (shiftA + shiftB) + turnA * armA + turnB * armB);
  addTo(a, MotionField.ShiftX, scaled(normal, -push * shiftA), -push * turnA);
  addTo(b, MotionField.ShiftX, scaled(normal, push * shiftB), push * turnB);
}

function applyImpulses(constraint: i32, arm: RowField, impulse: v128, motion: i32, scale: f64): void {
  const angularImpulse =
    get(constraint, ConstraintField.Row1 + RowField.Impulse) * get(constraint, ConstraintField.Row1 + arm) +
    get(constraint, ConstraintField.Row2 + RowField.Impulse) * get(constraint, ConstraintField.Row2 + arm) +
    get(constraint, ConstraintField.TangentRow + RowField.Impulse) * get(constraint, ConstraintField.TangentRow + arm) +
    get(constraint, ConstraintField.RollingImpulse);
  const linear = scaled(impulse, scale * get(motion, MotionField.InverseMass));
  addTo(motion, MotionField.VelocityX, linear, scale * get(motion, MotionField.InverseInertia) * angularImpulse);
}

export function warmStart(first: i32, end: i32, isOverflow: bool): void {
  for (let index = first; index < end; index++) {
    const constraint = constraintAt(index);
    const a = motionOf(linkAt(index), LinkField.MotionA);
    const b = motionOf(linkAt(index), LinkField.MotionB);
    const partsA = isOverflow ? partsOf(a) : 1;
    const partsB = isOverflow ? partsOf(b) : 1;
    const normal = lanes(get(constraint, ConstraintField.NormalX), get(constraint, ConstraintField.NormalY));
    inline.always(projectOverlap(constraint, normal, a, b, partsA, partsB));
    const load =
      get(constraint, ConstraintField.Row1 + RowField.Impulse) +
      get(constraint, ConstraintField.Row2 + RowField.Impulse);
    if (load === 0) continue;
    const tangentImpulse = get(constraint, ConstraintField.TangentRow + RowField.Impulse);
    const impulse = add(scaled(normal, load), scaled(perpendicular(normal), tangentImpulse));
    inline.always(applyImpulses(constraint, RowField.ArmA, impulse, a, -partsA));
    inline.always(applyImpulses(constraint, RowField.ArmB, impulse, b, partsB));
  }
}
