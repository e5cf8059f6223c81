import { ContactField, PairField } from "../../cpu-reference/broad-phase/pair-list.ts";
import {
  ColdField,
  ConstraintField,
  LinkField,
  MotionField,
  RowField,
  SKIMS,
} from "../../cpu-reference/solver/state.ts";
import { Planned, Shared } from "../../cpu-reference/wasm/header.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import {
  AHEAD,
  GHOST,
  NO_FEATURE,
  PATCH_DEPTH,
  PATCH_SLOPE,
  SHOCK_CUT,
  SHOCK_RATIO,
  SKIM_SPEED,
  STICK_SPEED,
} from "../../model/constants.ts";
import { IMPULSE_ROUNDER } from "../../model/step-plan.ts";
import {
  add,
  both,
  differenceOfProducts,
  div,
  first,
  firsts,
  greater,
  lanes,
  least,
  maskOf,
  most,
  mul,
  only,
  second,
  seconds,
  sub,
  sumOfProducts,
} from "../common/lanes.ts";
import { centerOf, cross, dot, scaled } from "../common/math.ts";
import {
  bodyAt,
  coldDataAt,
  colliderAt,
  constraintAt,
  contactAt,
  F64,
  get,
  get2,
  getBoth,
  getInt,
  linkAt,
  motionAt,
  pairAt,
  planned,
  set,
  set2,
  setInt,
  shared,
} from "../common/memory.ts";

export function complianceOf(softness: Planned): f64 {
  return (1 - planned(softness + 1)) / (planned(softness + 1) * planned(softness));
}

/** Into how many parts a body is split for an overflow constraint. */
export function partsOf(motion: i32): f64 {
  return getInt(shared(Shared.OverflowCounts), (motion - shared(Shared.Motions)) / (F64 * MotionField.Stride));
}

/** Writes a field of both points' rows. */
function setPoints(constraint: i32, field: RowField, values: v128): void {
  set(constraint, ConstraintField.Row1 + field, first(values));
  set(constraint, ConstraintField.Row2 + field, second(values));
}

/** Here the lanes are a contact's two points. */
export function prepareConstraints(liveCount: i32, firstOverflow: i32): void {
  const compliance = complianceOf(Planned.Softness);
  const unit = planned(Planned.Unit);
  for (let i = 0; i < liveCount; i++) {
    const index = getInt(shared(Shared.Live), i);
    const pair = pairAt(index);
    const color = getInt(pair, PairField.Color);
    if (color >= GHOST) continue;
    const contact = contactAt(index);
    const impulses = get2(contact, ContactField.NormalImpulse1);
    const borne = first(impulses) + second(impulses);
    const hasTwo = getInt(pair, PairField.Feature2) !== NO_FEATURE;
    const isFree = i32(!(borne > 0));
    const cursor = 4 * color + 2 * i32(hasTwo) + isFree;
    const constraintIndex = getInt(shared(Shared.Cursors), cursor) - isFree;
    setInt(shared(Shared.Cursors), cursor, constraintIndex + 1 - isFree);
    setInt(pair, PairField.ConstraintIndex, constraintIndex);
    const constraint = constraintAt(constraintIndex);
    const cold = coldDataAt(constraintIndex);
    const link = linkAt(constraintIndex);
    const slotA = getInt(pair, PairField.BodyA);
    const slotB = getInt(pair, PairField.BodyB);
    const a = motionAt(slotA);
    const b = motionAt(slotB);
    setInt(link, LinkField.MotionA, slotA * MotionField.Stride);
    setInt(link, LinkField.MotionB, slotB * MotionField.Stride);
    setInt(link, LinkField.Pair, index);

    const colliderA = colliderAt(getInt(pair, PairField.ColliderA));
    const colliderB = colliderAt(getInt(pair, PairField.ColliderB));
    const normal = get2(contact, ContactField.NormalX);
    const normalX = firsts(normal, normal);
    const normalY = seconds(normal, normal);
    const surfaceSpeed = get(colliderA, ColliderField.SurfaceSpeed) + get(colliderB, ColliderField.SurfaceSpeed);
    set(constraint, ConstraintField.NormalX, first(normal));
    set(constraint, ConstraintField.NormalY, second(normal));
    set(constraint, ConstraintField.SurfaceSpeed, surfaceSpeed);
    set(constraint, ConstraintField.ShockLevel, SHOCK_RATIO * borne);
    set(
      cold,
      ColdField.Restitution,
      most(get(colliderA, ColliderField.Restitution), get(colliderB, ColliderField.Restitution)),
    );

    const partsA = constraintIndex < firstOverflow ? 1 : partsOf(a);
    const partsB = constraintIndex < firstOverflow ? 1 : partsOf(b);
    const inverseMassA = get(a, MotionField.InverseMass);
    const inverseMassB = get(b, MotionField.InverseMass);
    const inverseMass = partsA * inverseMassA + partsB * inverseMassB;
    const inverseInertiaA = partsA * get(a, MotionField.InverseInertia);
    const inverseInertiaB = partsB * get(b, MotionField.InverseInertia);
    const ahead = getInt(pair, PairField.Flags) & AHEAD;
    let offset = sub(centerOf(bodyAt(slotB)), centerOf(bodyAt(slotA)));
    if (ahead) offset = add(offset, get2(contact, ContactField.LeadX));
    const velocity = sub(get2(b, MotionField.VelocityX), get2(a, MotionField.VelocityX));
    const linearSpeed = dot(normal, velocity);

    const anchorsX = firsts(get2(contact, ContactField.Anchor1X), get2(contact, ContactField.Anchor2X));
    const anchorsY = seconds(get2(contact, ContactField.Anchor1X), get2(contact, ContactField.Anchor2X));
    const armsB = differenceOfProducts(anchorsX, normalY, anchorsY, normalX);
    const armsA = sub(add(armsB, mul(firsts(offset, offset), normalY)), mul(seconds(offset, offset), normalX));
    const responses = add(
      add(both(inverseMass), mul(scaled(armsA, inverseInertiaA), armsA)),
      mul(scaled(armsB, inverseInertiaB), armsB),
    );
    const isPresent = maskOf(true, hasTwo);
    setPoints(constraint, RowField.ArmA, armsA);
    setPoints(constraint, RowField.ArmB, armsB);
    setPoints(constraint, RowField.Mass, only(isPresent, div(both(1), responses)));
    setPoints(constraint, RowField.Impulse, impulses);
    setPoints(constraint, RowField.Total, both(0));
    setPoints(constraint, RowField.Separation, get2(contact, ContactField.Separation1));
    const turning = differenceOfProducts(armsA, getBoth(a, MotionField.Spin), armsB, getBoth(b, MotionField.Spin));
    set2(cold, ColdField.Approach1, only(isPresent, sub(turning, both(linearSpeed))));

    const halves = scaled(sumOfProducts(anchorsX, normalX, anchorsY, normalY), 0.5);
    const armB = 0 + first(halves) + second(halves);
    const armA = armB + first(mul(offset, normal)) + second(mul(offset, normal));
    const carried = only(maskOf(!isFree, !isFree), get2(contact, ContactField.TangentImpulse));
    set(constraint, ConstraintField.TangentRow + RowField.ArmA, armA);
    set(constraint, ConstraintField.TangentRow + RowField.ArmB, armB);
    const response = inverseMass + inverseInertiaA * armA * armA + inverseInertiaB * armB * armB;
    set(constraint, ConstraintField.TangentRow + RowField.Mass, 1 / response);
    set(constraint, ConstraintField.TangentRow + RowField.Impulse, first(carried));
    set(constraint, ConstraintField.TangentRow + RowField.Total, 0);

    const passing = cross(normal, velocity);
    const skims = inverseMassA * inverseMassB === 0 && abs(passing) > most(SKIM_SPEED * unit, -2 * linearSpeed);
    setInt(link, LinkField.Flags, ahead | (skims ? SKIMS : 0));
    const slide = surfaceSpeed + passing + armB * get(b, MotionField.Spin) - armA * get(a, MotionField.Spin);
    const kind = select<i32>(ColliderField.StaticFriction, ColliderField.Friction, abs(slide) < STICK_SPEED * unit);
    const friction = sqrt(get(colliderA, kind) * get(colliderB, kind));
    set(constraint, ConstraintField.Friction, friction);

    let rollingArm =
      most(get(colliderA, ColliderField.RollingResistance), get(colliderB, ColliderField.RollingResistance)) *
      most(get(colliderA, ColliderField.Radius), get(colliderB, ColliderField.Radius));
    const depth = least(borne * compliance * (inverseMassA + inverseMassB), -get(contact, ContactField.Separation1));
    if (depth > PATCH_DEPTH * unit && inverseMassA * inverseMassB > 0 && !hasTwo)
      rollingArm += PATCH_SLOPE * least(friction, 1) * (depth - PATCH_DEPTH * unit);
    set(constraint, ConstraintField.RollingArm, rollingArm);
    set(constraint, ConstraintField.RollingImpulse, rollingArm > 0 ? second(carried) : 0);
  }
}

/** Twin: `StepPlan.keep` */
export function keep(start: v128, end: v128): v128 {
  const mixed = add(scaled(start, planned(Planned.StartWeight)), scaled(end, planned(Planned.EndWeight)));
  return sub(add(mixed, both(IMPULSE_ROUNDER)), both(IMPULSE_ROUNDER));
}

/** Twin: solver/store-impulses.ts */
export function storeImpulses(constraintCount: i32): void {
  const isWhole = planned(Planned.StartWeight) === 0;
  for (let index = 0; index < constraintCount; index++) {
    const constraint = constraintAt(index);
    const contact = contactAt(getInt(linkAt(index), LinkField.Pair));
    const impulse1 = get(constraint, ConstraintField.Row1 + RowField.Impulse);
    const pushes = greater(lanes(impulse1, get(constraint, ConstraintField.Row2 + RowField.Impulse)), both(0));
    const load = first(pushes) + second(pushes);
    const shock = load - get(constraint, ConstraintField.ShockLevel);
    const share = shock > 0 ? 1 - (SHOCK_CUT * shock) / load : 1;
    const tangent = get(constraint, ConstraintField.TangentRow + RowField.Impulse);
    const others = lanes(tangent, get(constraint, ConstraintField.RollingImpulse));
    const formerPushes = isWhole ? both(0) : get2(contact, ContactField.NormalImpulse1);
    const formerOthers = isWhole ? both(0) : get2(contact, ContactField.TangentImpulse);
    set2(contact, ContactField.NormalImpulse1, keep(formerPushes, scaled(pushes, share)));
    set2(contact, ContactField.TangentImpulse, keep(formerOthers, scaled(others, share)));
  }
}
