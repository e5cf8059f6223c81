// Here the lanes are two neighbouring constraints of one colour, whose fields lie side by side.
//
// A run of them goes through four short loops in turn. One long loop would be a single chain of operations that wait
// for each other, and would keep more values than there are registers.

import {
  ColdField,
  ConstraintField,
  LinkField,
  MotionField,
  RowField,
  SKIMS,
} from "../../cpu-reference/solver/state.ts";
import { Header, Planned } from "../../cpu-reference/wasm/header.ts";
import {
  AHEAD,
  FACE_STIFFNESS,
  FADE_DEPTH,
  GIVE_FACTOR,
  LOADING_OVERSHOOT,
  MAX_COORDINATE,
  MAX_SPRING_SPEED,
  MIN_BLOCK_DETERMINANT,
  NARROW_DETERMINANT,
  PRESSED_DEPTH,
  ROCKING_SHARE,
  SHOCK_DEPTH,
  SHOCK_YIELD,
  SLOP,
  UNLOADING_OVERSHOOT,
} from "../../model/constants.ts";
import {
  add,
  bitsOf,
  both,
  choose,
  differenceOfProducts,
  div,
  firsts,
  greater,
  isAtMost,
  isBelow,
  isPositive,
  isZero,
  lesser,
  maskOf,
  mul,
  neg,
  only,
  seconds,
  size,
  sub,
  sumOfProducts,
  unless,
} from "../common/lanes.ts";
import {
  coldDataAt,
  constraintAt,
  F64,
  get2,
  getBoth,
  getInt,
  linkAt,
  motionOf,
  planned,
  set2,
  setInt,
} from "../common/memory.ts";
import { partsOf } from "./prepare.ts";

/** Numbers in both lanes. They are loaded from memory, since V8 would work each out again at every use. */
const enum Term {
  SubstepRate,
  Slop,
  SpringSpeed,
  SharedBiasRate,
  SharedGive,
  FaceGive,
  AnchoredBiasRate,
  AnchoredGive,
  MaxCoordinate,
  MinDeterminant,
  NarrowDeterminant,
  RockingShare,
  LoadingOvershoot,
  MoreOvershoot,
  Half,
  One,
  Count,
}

/** What one loop leaves to the next. The first three are i32, and the rest vectors. */
const enum WorkField {
  Index,
  /** The lanes that take part. */
  Bits,
  HasTwo,
  TakesPart = 2,
  Gap1 = 4,
  Gap2 = 6,
  Speed1 = 8,
  Speed2 = 10,
  IsClosed1 = 12,
  IsClosed2 = 14,
  Slide = 16,
  SpinA = 18,
  SpinB = 20,
  InverseMassA = 22,
  InverseMassB = 24,
  InverseInertiaA = 26,
  InverseInertiaB = 28,
  Impulse1 = 30,
  Impulse2 = 32,
  /** These take the places of the gaps. */
  Load = Gap1,
  Steady = Gap2,
  /** And these, those of the flags, for two points only. */
  Shared = IsClosed1,
  Determinant = IsClosed2,
  Stride = 34,
}

const TERMS: i32 = Header.SolverScratch;
const WORK = TERMS + 2 * F64 * Term.Count;
/** So many constraints make a run, whose work stays in the first cache. */
const RUN = 48;

function term(name: Term): v128 {
  return get2(TERMS, 2 * name);
}

function setTerm(name: Term, value: f64): void {
  set2(TERMS, 2 * name, both(value));
}

function positive(value: v128): v128 {
  return greater(both(0), value);
}

function atMost(value: v128, most: v128): v128 {
  return sub(most, positive(sub(most, value)));
}

function within(value: v128, bound: v128): v128 {
  return mul(sub(size(add(value, bound)), size(sub(value, bound))), term(Term.Half));
}

/** base + armB · ofB - armA · ofA, for one of a constraint's rows. */
function alongRow(base: v128, row: i32, ofA: v128, ofB: v128): v128 {
  return sub(add(base, mul(get2(row, RowField.ArmB), ofB)), mul(get2(row, RowField.ArmA), ofA));
}

/** Notes how one point stands, in the fields from `point` on, and says where it is idle. */
function gaugePoint(row: i32, work: i32, point: i32, shift: v128, linearSpeed: v128, turnA: v128, turnB: v128): v128 {
  const gap = alongRow(add(get2(row, RowField.Separation), shift), row, turnA, turnB);
  const speed = alongRow(linearSpeed, row, get2(work, WorkField.SpinA), get2(work, WorkField.SpinB));
  const isClosed = isAtMost(gap, only(isPositive(get2(row, RowField.Total)), term(Term.Slop)));
  set2(work, WorkField.Gap1 + point, gap);
  set2(work, WorkField.Speed1 + point, speed);
  set2(work, WorkField.IsClosed1 + point, isClosed);
  const staysOpen = isAtMost(both(0), add(mul(gap, term(Term.SubstepRate)), speed));
  return unless(isClosed, only(isZero(get2(row, RowField.Impulse)), staysOpen));
}

/** Reads the bodies of the constraints from `start` up to `stop`. Returns the end of the work for those that are not idle. */
function gather(start: i32, stop: i32, isOverflow: bool): i32 {
  let work = WORK;
  for (let index = start & ~1; index < stop; index += 2) {
    const block = constraintAt(index & ~1);
    const link = linkAt(index);
    const a0 = motionOf(link, LinkField.MotionA);
    const b0 = motionOf(link, LinkField.MotionB);
    const a1 = motionOf(link, LinkField.Stride + LinkField.MotionA);
    const b1 = motionOf(link, LinkField.Stride + LinkField.MotionB);
    const normalX = get2(block, ConstraintField.NormalX);
    const normalY = get2(block, ConstraintField.NormalY);
    const velocity0 = sub(get2(b0, MotionField.VelocityX), get2(a0, MotionField.VelocityX));
    const velocity1 = sub(get2(b1, MotionField.VelocityX), get2(a1, MotionField.VelocityX));
    const velocityX = firsts(velocity0, velocity1);
    const velocityY = seconds(velocity0, velocity1);
    const linearSpeed = sumOfProducts(normalX, velocityX, normalY, velocityY);
    const slide = sub(add(get2(block, ConstraintField.SurfaceSpeed), mul(normalX, velocityY)), mul(normalY, velocityX));
    set2(work, WorkField.Slide, slide);
    const shift0 = sub(get2(b0, MotionField.ShiftX), get2(a0, MotionField.ShiftX));
    const shift1 = sub(get2(b1, MotionField.ShiftX), get2(a1, MotionField.ShiftX));
    const shift = sumOfProducts(normalX, firsts(shift0, shift1), normalY, seconds(shift0, shift1));
    const spinA = transpose(a0, a1, MotionField.Spin, work, WorkField.InverseMassA);
    const spinB = transpose(b0, b1, MotionField.Spin, work, WorkField.InverseMassB);
    const isInRange = isAtMost(size(add(add(linearSpeed, spinA), spinB)), term(Term.MaxCoordinate));
    set2(work, WorkField.SpinA, spinA);
    set2(work, WorkField.SpinB, spinB);
    const turnA = transpose(a0, a1, MotionField.Turn, work, WorkField.InverseInertiaA);
    const turnB = transpose(b0, b1, MotionField.Turn, work, WorkField.InverseInertiaB);

    let isIdle = inline.always(
      gaugePoint(block + F64 * ConstraintField.Row1, work, 0, shift, linearSpeed, turnA, turnB),
    );
    // A lone point is stored twice, and its copy has no mass. So one lane may have one point while the other has two.
    const hasTwo = bitsOf(isZero(get2(block, ConstraintField.Row2 + RowField.Mass))) !== 3;
    if (hasTwo) {
      const row = block + F64 * ConstraintField.Row2;
      isIdle = only(isIdle, inline.always(gaugePoint(row, work, 2, shift, linearSpeed, turnA, turnB)));
    }
    let takesPart = unless(isIdle, isInRange);
    if (index < start || index + 1 === stop) {
      takesPart = only(takesPart, maskOf(index >= start, index + 1 < stop));
      for (let side = 0; isOverflow && side < 2; side++) {
        const parts = both(partsOf(motionOf(linkAt(start), side)));
        for (let field = WorkField.InverseMassA + 2 * side; field <= WorkField.InverseInertiaB; field += 4)
          set2(work, field, mul(get2(work, field), parts));
      }
    }
    setInt(work, WorkField.Index, index);
    setInt(work, WorkField.Bits, bitsOf(takesPart));
    setInt(work, WorkField.HasTwo, hasTwo);
    set2(work, WorkField.TakesPart, takesPart);
    work += i32(bitsOf(takesPart) !== 0) * (F64 * WorkField.Stride);
  }
  return work;
}

/** Of a field of two rows and the one after it: returns the first, and writes the second to the work. */
function transpose(row0: i32, row1: i32, field: MotionField, work: i32, to: WorkField): v128 {
  const of0 = get2(row0, field);
  const of1 = get2(row1, field);
  set2(work, to, seconds(of0, of1));
  return firsts(of0, of1);
}

function massOf(row: i32, work: i32, point: i32, useBias: bool): v128 {
  if (useBias) return get2(row, RowField.Mass);
  const acts = v128.or(get2(work, WorkField.IsClosed1 + point), isPositive(get2(row, RowField.Impulse)));
  return only(acts, get2(row, RowField.Mass));
}

/** The impulse that a point would have by itself. */
function aloneOf(row: i32, work: i32, point: i32, mass: v128, kept: v128, biasRate: v128, give: v128): v128 {
  const former = get2(row, RowField.Impulse);
  const gap = get2(work, WorkField.Gap1 + point);
  const net = sub(mul(mul(neg(mass), biasRate), gap), mul(give, former));
  const spring = atMost(lesser(net, mul(net, both(GIVE_FACTOR))), mul(mass, term(Term.SpringSpeed)));
  const bias = choose(
    get2(work, WorkField.IsClosed1 + point),
    spring,
    mul(mul(neg(mass), gap), term(Term.SubstepRate)),
  );
  return sub(add(mul(kept, former), bias), mul(mass, get2(work, WorkField.Speed1 + point)));
}

function leastOf(row: i32, work: i32, point: i32, skims: v128): v128 {
  return only(unless(skims, get2(work, WorkField.IsClosed1 + point)), neg(get2(row, RowField.Total)));
}

/** Finds the normal impulses, before they overshoot. */
function push(end: i32, useBias: bool): void {
  for (let work = WORK; work < end; work += F64 * WorkField.Stride) {
    const index = getInt(work, WorkField.Index);
    const block = constraintAt(index & ~1);
    const row1 = block + F64 * ConstraintField.Row1;
    const row2 = block + F64 * ConstraintField.Row2;
    const hasTwo = getInt(work, WorkField.HasTwo) !== 0;
    const isLone = isZero(get2(row2, RowField.Mass));
    let biasRate = term(Term.SharedBiasRate);
    let give = hasTwo ? choose(isLone, term(Term.SharedGive), term(Term.FaceGive)) : term(Term.SharedGive);
    const isAnchored = isZero(mul(get2(work, WorkField.InverseMassA), get2(work, WorkField.InverseMassB)));
    if (bitsOf(isAnchored) !== 0) {
      biasRate = choose(isAnchored, term(Term.AnchoredBiasRate), biasRate);
      give = choose(isAnchored, term(Term.AnchoredGive), give);
    }
    const former1 = get2(row1, RowField.Impulse);
    const former2 = get2(row2, RowField.Impulse);
    const borne = add(former1, former2);
    const shockLevel = get2(block, ConstraintField.ShockLevel);
    let kept = term(Term.One);
    if (useBias && bitsOf(isBelow(shockLevel, borne)) !== 0) {
      const armA = get2(block, ConstraintField.TangentRow + RowField.ArmA);
      const armB = get2(block, ConstraintField.TangentRow + RowField.ArmB);
      const gap = lesser(get2(work, WorkField.Gap1), get2(work, hasTwo ? WorkField.Gap2 : WorkField.Gap1));
      const room = add(mul(both(SHOCK_DEPTH), lesser(size(armA), size(armB))), gap);
      const fade = mul(both(SHOCK_YIELD), lesser(kept, div(room, both(FADE_DEPTH * planned(Planned.Unit)))));
      const yields = only(isBelow(shockLevel, borne), isPositive(room));
      kept = sub(kept, only(yields, div(mul(fade, sub(borne, shockLevel)), borne)));
    }

    const flags0 = getInt(linkAt(index), LinkField.Flags);
    const flags1 = getInt(linkAt(index), LinkField.Stride + LinkField.Flags);
    const skims = (flags0 | flags1) & SKIMS ? maskOf((flags0 & SKIMS) !== 0, (flags1 & SKIMS) !== 0) : both(0);
    const mass1 = massOf(row1, work, 0, useBias);
    const least1 = leastOf(row1, work, 0, skims);
    let impulse1 = inline.always(aloneOf(row1, work, 0, mass1, kept, biasRate, give));
    let impulse2 = both(0);
    if (hasTwo) {
      const mass2 = massOf(row2, work, 2, useBias);
      const ofA = mul(mul(get2(work, WorkField.InverseInertiaA), get2(row1, RowField.ArmA)), get2(row2, RowField.ArmA));
      const ofB = mul(mul(get2(work, WorkField.InverseInertiaB), get2(row1, RowField.ArmB)), get2(row2, RowField.ArmB));
      const shared = add(add(add(get2(work, WorkField.InverseMassA), get2(work, WorkField.InverseMassB)), ofA), ofB);
      const coupling = mul(mass1, shared);
      const determinant = sub(term(Term.One), mul(mul(coupling, mass2), shared));
      const crossed = only(isBelow(determinant, term(Term.NarrowDeterminant)), mul(sub(term(Term.One), kept), shared));
      const own2 = inline.always(aloneOf(row2, work, 2, mass2, kept, biasRate, give));
      const alone2 = sub(own2, mul(mul(mass2, crossed), former1));
      impulse1 = sub(impulse1, mul(mul(mass1, crossed), former2));
      const solved = add(former1, div(sub(sub(impulse1, former1), mul(coupling, sub(alone2, former2))), determinant));
      const guess = only(isBelow(term(Term.MinDeterminant), determinant), sub(greater(solved, least1), former1));
      impulse2 = greater(sub(alone2, mul(mul(mass2, shared), guess)), leastOf(row2, work, 2, skims));
      impulse1 = sub(impulse1, mul(coupling, sub(impulse2, former2)));
      set2(work, WorkField.Shared, shared);
      set2(work, WorkField.Determinant, determinant);
    }
    impulse1 = greater(impulse1, least1);
    set2(work, WorkField.Impulse1, impulse1);
    set2(work, WorkField.Impulse2, impulse2);

    if (!((flags0 | flags1) & AHEAD)) continue;
    const isFresh = only(isZero(borne), isZero(add(get2(row1, RowField.Total), get2(row2, RowField.Total))));
    const strikes = getInt(work, WorkField.Bits) & bitsOf(only(isFresh, isPositive(add(impulse1, impulse2))));
    const approach1 = neg(get2(work, WorkField.Speed1));
    const approach2 = unless(isLone, neg(get2(work, WorkField.Speed2)));
    if (strikes & 1 && flags0 & AHEAD) set2(coldDataAt(index), ColdField.Approach1, firsts(approach1, approach2));
    if (strikes & 2 && flags1 & AHEAD) set2(coldDataAt(index + 1), ColdField.Approach1, seconds(approach1, approach2));
  }
}

/** Writes a field in the lanes of a mask. */
function update(row: i32, field: i32, mask: v128, value: v128): void {
  set2(row, field, choose(mask, value, get2(row, field)));
}

/** Turns both bodies by a change in a row's impulse. */
function turn(row: i32, work: i32, change: v128): void {
  const ofA = mul(mul(get2(work, WorkField.InverseInertiaA), get2(row, RowField.ArmA)), change);
  const ofB = mul(mul(get2(work, WorkField.InverseInertiaB), get2(row, RowField.ArmB)), change);
  set2(work, WorkField.SpinA, sub(get2(work, WorkField.SpinA), ofA));
  set2(work, WorkField.SpinB, add(get2(work, WorkField.SpinB), ofB));
}

/** Gives a point its impulse with the overshoot, and leaves the change in its place in the work. Returns the impulse. */
function applyPoint(row: i32, work: i32, point: i32, excess: v128): v128 {
  const former = get2(row, RowField.Impulse);
  const found = get2(work, WorkField.Impulse1 + point);
  const impulse = sub(found, atMost(excess, positive(found)));
  update(row, RowField.Impulse, get2(work, WorkField.TakesPart), impulse);
  update(row, RowField.Total, get2(work, WorkField.TakesPart), positive(add(get2(row, RowField.Total), impulse)));
  set2(work, WorkField.Impulse1 + point, sub(impulse, former));
  inline.always(turn(row, work, sub(impulse, former)));
  return impulse;
}

/** Where friction rocks one body on the other. */
function rocksAt(tangentRow: i32, work: i32): v128 {
  const inverseInertiaA = get2(work, WorkField.InverseInertiaA);
  const inverseInertiaB = get2(work, WorkField.InverseInertiaB);
  const turning = sumOfProducts(
    inverseInertiaA,
    get2(tangentRow, RowField.ArmA),
    inverseInertiaB,
    get2(tangentRow, RowField.ArmB),
  );
  const least = mul(term(Term.RockingShare), add(inverseInertiaA, inverseInertiaB));
  return isBelow(least, mul(mul(get2(tangentRow, RowField.Mass), turning), turning));
}

function applyPushes(end: i32, useBias: bool): void {
  for (let work = WORK; work < end; work += F64 * WorkField.Stride) {
    const block = constraintAt(getInt(work, WorkField.Index) & ~1);
    const row1 = block + F64 * ConstraintField.Row1;
    const row2 = block + F64 * ConstraintField.Row2;
    const former1 = get2(row1, RowField.Impulse);
    const former2 = get2(row2, RowField.Impulse);
    const impulse1 = get2(work, WorkField.Impulse1);
    const impulse2 = get2(work, WorkField.Impulse2);
    const borne = add(former1, former2);
    const pushed = add(impulse1, impulse2);
    const mostSteady = useBias
      ? mul(mul(get2(row1, RowField.Mass), term(Term.Slop)), term(Term.SubstepRate))
      : get2(block, ConstraintField.ShockLevel);
    const steady = positive(atMost(pushed, atMost(borne, mostSteady)));
    const change = add(size(sub(impulse1, former1)), size(sub(impulse2, former2)));
    const full = add(term(Term.LoadingOvershoot), only(isBelow(pushed, borne), term(Term.MoreOvershoot)));
    // Of 0 / 0, `lesser` keeps the one.
    const overshoot = mul(full, lesser(term(Term.One), div(steady, change)));
    const hasTwo = getInt(work, WorkField.HasTwo) !== 0;
    let fall1 = sub(former1, impulse1);
    let fall2 = sub(former2, impulse2);
    if (hasTwo) {
      const isNarrow = isBelow(get2(work, WorkField.Determinant), term(Term.NarrowDeterminant));
      const isFlat = unless(isZero(mul(impulse1, impulse2)), isNarrow);
      if (bitsOf(isFlat) !== 0) {
        const gap = lesser(get2(work, WorkField.Gap1), get2(work, WorkField.Gap2));
        const isPressed = isBelow(gap, both(-PRESSED_DEPTH * planned(Planned.Unit)));
        const rocks = inline.always(rocksAt(block + F64 * ConstraintField.TangentRow, work));
        const meanFall = only(unless(rocks, isPressed), mul(sub(borne, pushed), term(Term.Half)));
        fall1 = choose(isFlat, meanFall, fall1);
        fall2 = choose(isFlat, meanFall, fall2);
      }
    }
    let load = inline.always(applyPoint(row1, work, 0, mul(overshoot, fall1)));
    if (hasTwo) load = add(load, inline.always(applyPoint(row2, work, 2, mul(overshoot, fall2))));
    set2(work, WorkField.Load, positive(load));
    set2(work, WorkField.Steady, steady);
  }
}

/** Where a point bears a load, and would go on to with less by `relief`. */
function bearsOn(row: i32, relief: v128): v128 {
  return only(isPositive(get2(row, RowField.Impulse)), isBelow(relief, get2(row, RowField.Impulse)));
}

function relieve(row: i32, relief: v128): v128 {
  set2(row, RowField.Impulse, sub(get2(row, RowField.Impulse), relief));
  set2(row, RowField.Total, sub(get2(row, RowField.Total), relief));
  return relief;
}

/** Finds the rolling and friction impulses, and writes the bodies' velocities. */
function grip(end: i32): void {
  for (let work = WORK; work < end; work += F64 * WorkField.Stride) {
    const index = getInt(work, WorkField.Index);
    const block = constraintAt(index & ~1);
    const row = block + F64 * ConstraintField.TangentRow;
    const takesPart = get2(work, WorkField.TakesPart);
    const inverseInertiaA = get2(work, WorkField.InverseInertiaA);
    const inverseInertiaB = get2(work, WorkField.InverseInertiaB);
    const rollingArm = get2(block, ConstraintField.RollingArm);
    let spinA = get2(work, WorkField.SpinA);
    let spinB = get2(work, WorkField.SpinB);
    if (bitsOf(isPositive(rollingArm)) !== 0) {
      const response = add(inverseInertiaA, inverseInertiaB);
      const resists = only(takesPart, only(isPositive(rollingArm), isPositive(response)));
      const formerTwist = get2(block, ConstraintField.RollingImpulse);
      const twist = within(
        sub(formerTwist, div(sub(spinB, spinA), response)),
        mul(rollingArm, get2(work, WorkField.Load)),
      );
      const twistChange = only(resists, sub(twist, formerTwist));
      update(block, ConstraintField.RollingImpulse, resists, twist);
      spinA = sub(spinA, mul(inverseInertiaA, twistChange));
      spinB = add(spinB, mul(inverseInertiaB, twistChange));
    }

    const former = get2(row, RowField.Impulse);
    const stopping = mul(neg(get2(row, RowField.Mass)), alongRow(get2(work, WorkField.Slide), row, spinA, spinB));
    const overshoot = mul(term(Term.LoadingOvershoot), within(stopping, get2(work, WorkField.Steady)));
    const most = mul(get2(block, ConstraintField.Friction), get2(work, WorkField.Load));
    let impulse = within(add(add(former, stopping), overshoot), most);
    let normalChange = add(get2(work, WorkField.Impulse1), get2(work, WorkField.Impulse2));
    const turningA = mul(inverseInertiaA, get2(row, RowField.ArmA));
    const turningB = mul(inverseInertiaB, get2(row, RowField.ArmB));
    if (getInt(work, WorkField.HasTwo)) {
      const rocks = only(takesPart, inline.always(rocksAt(row, work)));
      if (bitsOf(rocks) !== 0) {
        const row1 = block + F64 * ConstraintField.Row1;
        const row2 = block + F64 * ConstraintField.Row2;
        const shared = get2(work, WorkField.Shared);
        const determinant = get2(work, WorkField.Determinant);
        const mass2 = get2(row2, RowField.Mass);
        const tilt1 = sumOfProducts(turningA, get2(row1, RowField.ArmA), turningB, get2(row1, RowField.ArmB));
        const tilt2 = sumOfProducts(turningA, get2(row2, RowField.ArmA), turningB, get2(row2, RowField.ArmB));
        const answer1 = div(mul(get2(row1, RowField.Mass), sub(tilt1, mul(mul(shared, mass2), tilt2))), determinant);
        const answer2 = mul(mass2, sub(tilt2, mul(shared, answer1)));
        const pivot = sub(term(Term.One), mul(get2(row, RowField.Mass), sumOfProducts(tilt1, answer1, tilt2, answer2)));
        const holding = div(stopping, pivot);
        const isRegular = isBelow(term(Term.MinDeterminant), lesser(determinant, pivot));
        const bears = only(bearsOn(row1, mul(answer1, holding)), bearsOn(row2, mul(answer2, holding)));
        const holds = only(only(rocks, isRegular), only(bears, isAtMost(size(add(former, holding)), most)));
        const relief1 = relieve(row1, only(holds, mul(answer1, holding)));
        const relief2 = relieve(row2, only(holds, mul(answer2, holding)));
        impulse = choose(holds, add(former, holding), impulse);
        normalChange = sub(normalChange, add(relief1, relief2));
        const ofA = sumOfProducts(get2(row1, RowField.ArmA), relief1, get2(row2, RowField.ArmA), relief2);
        const ofB = sumOfProducts(get2(row1, RowField.ArmB), relief1, get2(row2, RowField.ArmB), relief2);
        spinA = add(spinA, mul(inverseInertiaA, ofA));
        spinB = sub(spinB, mul(inverseInertiaB, ofB));
      }
    }
    update(row, RowField.Impulse, takesPart, impulse);
    set2(row, RowField.Total, add(get2(row, RowField.Total), only(takesPart, impulse)));
    const change = sub(impulse, former);
    spinA = sub(spinA, mul(turningA, change));
    spinB = add(spinB, mul(turningB, change));

    const normalX = get2(block, ConstraintField.NormalX);
    const normalY = get2(block, ConstraintField.NormalY);
    const impulseX = differenceOfProducts(normalChange, normalX, change, normalY);
    const impulseY = sumOfProducts(normalChange, normalY, change, normalX);
    const bits = getInt(work, WorkField.Bits);
    if (bits & 1) inline.always(setVelocities(index, work, firsts(impulseX, impulseY), spinA, spinB));
    if (bits & 2) {
      const impulse = seconds(impulseX, impulseY);
      inline.always(setVelocities(index + 1, work + F64, impulse, seconds(spinA, spinA), seconds(spinB, spinB)));
    }
  }
}

/** For one constraint, whose lane of the work starts at `lane`. */
function setVelocities(index: i32, lane: i32, impulse: v128, spinA: v128, spinB: v128): void {
  const a = motionOf(linkAt(index), LinkField.MotionA);
  const b = motionOf(linkAt(index), LinkField.MotionB);
  set2(
    a,
    MotionField.VelocityX,
    sub(get2(a, MotionField.VelocityX), mul(getBoth(lane, WorkField.InverseMassA), impulse)),
  );
  set2(
    b,
    MotionField.VelocityX,
    add(get2(b, MotionField.VelocityX), mul(getBoth(lane, WorkField.InverseMassB), impulse)),
  );
  v128.store_lane<f64>(a + F64 * MotionField.Spin, spinA, 0);
  v128.store_lane<f64>(b + F64 * MotionField.Spin, spinB, 0);
}

/** Before an iteration. */
export function setTerms(useBias: bool): void {
  const sharedScale = planned(Planned.Softness + 1);
  const anchoredScale = planned(Planned.AnchoredSoftness + 1);
  setTerm(Term.SubstepRate, 1 / planned(Planned.Substep));
  setTerm(Term.Slop, SLOP * planned(Planned.Unit));
  setTerm(Term.SpringSpeed, MAX_SPRING_SPEED * planned(Planned.Unit));
  setTerm(Term.SharedBiasRate, useBias ? sharedScale * planned(Planned.Softness) : 0);
  setTerm(Term.SharedGive, useBias ? 1 - sharedScale : 0);
  setTerm(Term.FaceGive, useBias ? (1 - sharedScale) / FACE_STIFFNESS : 0);
  setTerm(Term.AnchoredBiasRate, useBias ? anchoredScale * planned(Planned.AnchoredSoftness) : 0);
  setTerm(Term.AnchoredGive, useBias ? 1 - anchoredScale : 0);
  setTerm(Term.MaxCoordinate, MAX_COORDINATE);
  setTerm(Term.MinDeterminant, MIN_BLOCK_DETERMINANT);
  setTerm(Term.NarrowDeterminant, NARROW_DETERMINANT);
  setTerm(Term.RockingShare, ROCKING_SHARE);
  setTerm(Term.LoadingOvershoot, LOADING_OVERSHOOT);
  setTerm(Term.MoreOvershoot, UNLOADING_OVERSHOOT - LOADING_OVERSHOOT);
  setTerm(Term.Half, 0.5);
  setTerm(Term.One, 1);
}

/** Overflow constraints come one at a time. */
export function solveContacts(first: i32, end: i32, isOverflow: bool, useBias: bool): void {
  for (let start = first, stop = 0; start < end; start = stop) {
    stop = min((start & ~1) + RUN, end);
    const endOfWork = gather(start, stop, isOverflow);
    push(endOfWork, useBias);
    applyPushes(endOfWork, useBias);
    grip(endOfWork);
  }
}
