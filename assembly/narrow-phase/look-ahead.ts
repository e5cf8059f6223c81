import { CourseField } from "../../cpu-reference/broad-phase/courses.ts";
import { PairField } from "../../cpu-reference/broad-phase/pair-list.ts";
import { Shared } from "../../cpu-reference/wasm/header.ts";
import { BodyField } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { FEATURE_TOLERANCE, LOOK_AHEAD_ADVANCES, MOVABLE_BOTH, SPECULATIVE_DISTANCE } from "../../model/constants.ts";
import { add, first, most, mul, second, sub } from "../common/lanes.ts";
import { centerOf, cross, dot, length, rotate, rotationOf, scaled } from "../common/math.ts";
import { bodyAt, colliderAt, F64, get, get2, getInt, isNow, rowOf, set, set2 } from "../common/memory.ts";
import { collideHulls, place } from "./collide-pair.ts";
import {
  clearManifold,
  countOf,
  deepest,
  endOfPoints,
  HULL_A,
  HULL_B,
  inUnits,
  MANIFOLD,
  MANIFOLD_END,
  ManifoldField,
  manifoldNormal,
  POINT_1,
  pointCount,
  PointField,
} from "./manifold.ts";
import { gapNormal, measureGap } from "./separation.ts";

/** Two body rows, of which only the poses are used; and a course that is all zeros. */
const POSE_A = MANIFOLD_END;
const POSE_B = POSE_A + F64 * BodyField.Stride;
const STILL = POSE_B + F64 * BodyField.Stride;

/** How far each centre of mass moves before they meet, m. */
export let leadA = f64x2(0, 0);
export let leadB = f64x2(0, 0);

function courseOf(slot: i32): i32 {
  return isNow(Shared.FastAt, slot) ? rowOf(Shared.Courses, slot, CourseField.Stride) : STILL;
}

function shiftOf(course: i32): v128 {
  return get2(course, CourseField.ShiftX);
}

function move(body: i32, course: i32, time: f64, pose: i32): void {
  const rotation = rotate(get2(body, BodyField.Cos), rotationOf(time * get(course, CourseField.Turn)));
  const center = get2(body, BodyField.CenterX);
  set2(pose, BodyField.CenterX, center);
  set2(pose, BodyField.Cos, rotation);
  set2(pose, BodyField.X, sub(add(centerOf(body), scaled(shiftOf(course), time)), rotate(rotation, center)));
}

/** How far two courses open a point with these arms, in the solver's linear form. */
function openingOf(courseA: i32, courseB: i32, armA: f64, armB: f64): f64 {
  const linear = dot(manifoldNormal(), sub(shiftOf(courseB), shiftOf(courseA)));
  return linear + armB * get(courseB, CourseField.Turn) - armA * get(courseA, CourseField.Turn);
}

function wouldAct(a: i32, b: i32, courseA: i32, courseB: i32): bool {
  const offsetArm = cross(sub(centerOf(b), centerOf(a)), manifoldNormal());
  for (let point = POINT_1; point < endOfPoints(); point += F64 * PointField.Stride) {
    const armB = cross(get2(point, PointField.X), manifoldNormal());
    if (get(point, PointField.Separation) + openingOf(courseA, courseB, armB + offsetArm, armB) < 0) return true;
  }
  return false;
}

function collideTipping(a: i32, b: i32, tipping: f64): void {
  set(MANIFOLD, ManifoldField.Tipping, tipping);
  collideHulls(a, b);
  set(MANIFOLD, ManifoldField.Tipping, 0);
}

/** Restates the separations for the start of the step. Clears a manifold that would stop shapes which miss on their actual courses. */
function traceBack(
  courseA: i32,
  courseB: i32,
  time: f64,
  formerGap: f64,
  misses: bool,
  actualA: i32,
  actualB: i32,
): void {
  leadA = scaled(shiftOf(courseA), time);
  leadB = scaled(shiftOf(courseB), time);
  const offsetArm = cross(sub(centerOf(POSE_B), centerOf(POSE_A)), manifoldNormal());
  for (let point = POINT_1; point < endOfPoints(); point += F64 * PointField.Stride) {
    const armB = cross(get2(point, PointField.X), manifoldNormal());
    const armA = armB + offsetArm;
    const turned = time * (armB * get(courseB, CourseField.Turn) - armA * get(courseA, CourseField.Turn));
    const separation = get(point, PointField.Separation) - (dot(manifoldNormal(), sub(leadB, leadA)) + turned);
    set(point, PointField.Separation, most(separation, formerGap));
    if (misses && separation + openingOf(actualA, actualB, armA, armB) < 0) clearManifold();
  }
}

/** For a pair with a fast collider, whose manifold has just been made. Says whether it has left one ahead instead. */
export function lookAhead(pair: i32): bool {
  const a = bodyAt(getInt(pair, PairField.BodyA));
  const b = bodyAt(getInt(pair, PairField.BodyB));
  const actualA = courseOf(getInt(pair, PairField.ColliderA));
  const actualB = courseOf(getInt(pair, PairField.ColliderB));
  const swing = get(actualA, CourseField.Swing) + get(actualB, CourseField.Swing);
  const mayTip = swing > inUnits(SPECULATIVE_DISTANCE) && countOf(HULL_A) > 1 && countOf(HULL_B) > 1;
  if (mayTip && pointCount() === 1) collideTipping(a, b, swing);
  const isNear = pointCount() > 0;
  const nearGap = isNear ? deepest() : 0;
  if (isNear) {
    if (nearGap <= inUnits(FEATURE_TOLERANCE) || !wouldAct(a, b, actualA, actualB)) return false;
  } else {
    const extentA = length(shiftOf(actualA)) + get(actualA, CourseField.Swing);
    const extentB = length(shiftOf(actualB)) + get(actualB, CourseField.Swing);
    if (!(extentA + extentB > inUnits(SPECULATIVE_DISTANCE / 2))) return false;
  }

  const horizon = 1 - most(get(actualA, CourseField.Unseen), get(actualB, CourseField.Unseen));
  const maySuppose = !isNear && (getInt(pair, PairField.Flags) & MOVABLE_BOTH) === MOVABLE_BOTH;
  const followingGap = maySuppose ? get(colliderAt(getInt(pair, PairField.ColliderB)), ColliderField.InnerRadius) : 0;
  let courseA = actualA;
  let courseB = actualB;
  let time = 0.0;
  let meets = false;
  let misses = false;
  // As `Advancement` with no acceleration, aimed at a gap of 0.
  for (let advance = 0; advance < LOOK_AHEAD_ADVANCES; advance++) {
    const gap = measureGap();
    meets = gap <= inUnits(FEATURE_TOLERANCE);
    if (meets) break;
    const normal = rotate(get2(advance === 0 ? a : POSE_A, BodyField.Cos), gapNormal);
    const alongA = mul(normal, shiftOf(courseA));
    const alongB = mul(normal, shiftOf(courseB));
    const ofA = get(courseA, CourseField.Swing) + first(alongA) + second(alongA);
    const ofB = get(courseB, CourseField.Swing) - first(alongB) - second(alongB);
    let closing = ofA + ofB;
    if (advance === 0 && closing * horizon < gap && gap < followingGap) {
      if (ofA < ofB) courseA = STILL;
      else courseB = STILL;
      closing = most(ofA, ofB);
      misses = true;
    }
    if (closing * (horizon - time) < gap) {
      misses = true;
      break;
    }
    time += gap / closing;
    move(a, courseA, time, POSE_A);
    move(b, courseB, time, POSE_B);
    place(pair, POSE_A, POSE_B);
  }
  if (time === 0 && misses) clearManifold();
  if (time === 0 || !(meets || isNear)) return false;
  collideTipping(POSE_A, POSE_B, mayTip ? swing : 0);
  traceBack(courseA, courseB, time, meets ? 0 : nearGap, misses, actualA, actualB);
  return pointCount() > 0;
}
