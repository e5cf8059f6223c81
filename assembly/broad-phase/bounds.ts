import { BoxField } from "../../cpu-reference/broad-phase/bounds.ts";
import { CourseField } from "../../cpu-reference/broad-phase/courses.ts";
import { Planned, Shared } from "../../cpu-reference/wasm/header.ts";
import { BodyField } from "../../model/body-columns.ts";
import { ColliderField, VertexField } from "../../model/collider-columns.ts";
import { AWAKE, DISABLED, FAST_DISTANCE, GONE, LOOK_AHEAD_RADII, SPECULATIVE_DISTANCE } from "../../model/constants.ts";
import { add, both, first, greater, least, lesser, second, sub } from "../common/lanes.ts";
import { length, rotate, scaled } from "../common/math.ts";
import {
  bodyAt,
  boxAt,
  colliderAt,
  F64,
  firstVertexOf,
  get,
  get2,
  getBoth,
  getInt,
  getWhole,
  islandOf,
  isNow,
  planned,
  rowOf,
  set,
  set2,
  setInt,
  shared,
} from "../common/memory.ts";

let movedCount = 0;

function setBox(box: i32, low: v128, high: v128): void {
  set2(box, BoxField.MinX, low);
  set2(box, BoxField.MaxX, high);
}

function move(slot: i32, low: v128, high: v128): void {
  const box = boxAt(Shared.Boxes, slot);
  setBox(boxAt(Shared.FormerBoxes, slot), get2(box, BoxField.MinX), get2(box, BoxField.MaxX));
  setBox(box, low, high);
  set(shared(Shared.MovedAt), slot, planned(Planned.Tick));
  setInt(shared(Shared.Moved), movedCount++, slot);
}

/** Twin: broad-phase/courses.ts. Returns the row of a fast collider's course, or 0. */
function plot(slot: i32, collider: i32, body: i32, isAwake: bool): i32 {
  const time = isAwake ? planned(Planned.LookAhead) * get(body, BodyField.TimeScale) : 0;
  const shift = scaled(get2(body, BodyField.VelocityX), time);
  const turn = time * get(body, BodyField.Spin);
  const outerRadius = get(collider, ColliderField.OuterRadius);
  const arm = sub(get2(collider, ColliderField.CentroidX), get2(body, BodyField.CenterX));
  const swing = abs(turn) * (length(arm) + outerRadius);
  const extent = length(shift) + swing;
  const isFast = extent > FAST_DISTANCE * get(collider, ColliderField.Unit);
  set(shared(Shared.FastAt), slot, isFast ? planned(Planned.Tick) : 0);
  if (!isFast) return 0;
  const course = rowOf(Shared.Courses, slot, CourseField.Stride);
  const sight = LOOK_AHEAD_RADII * (outerRadius + get(collider, ColliderField.Radius));
  set2(course, CourseField.ShiftX, shift);
  set(course, CourseField.Turn, turn);
  set(course, CourseField.Swing, swing);
  set(course, CourseField.Unseen, 1 - least(1, sight / extent));
  return course;
}

function fit(slot: i32, collider: i32, body: i32, course: i32, isForced: bool): void {
  let low = both(Infinity);
  let high = both(-Infinity);
  let vertex = firstVertexOf(collider);
  for (let left = getWhole(collider, ColliderField.VertexCount); left > 0; left--, vertex += F64 * VertexField.Stride) {
    const point = rotate(get2(body, BodyField.Cos), get2(vertex, VertexField.X));
    low = lesser(low, point);
    high = greater(high, point);
  }
  low = sub(add(get2(body, BodyField.X), low), getBoth(collider, ColliderField.Radius));
  high = add(add(get2(body, BodyField.X), high), getBoth(collider, ColliderField.Radius));
  if (course !== 0) {
    const seen = 1 - get(course, CourseField.Unseen);
    const shift = get2(course, CourseField.ShiftX);
    low = add(low, scaled(sub(lesser(shift, both(0)), getBoth(course, CourseField.Swing)), seen));
    high = add(high, scaled(add(greater(shift, both(0)), getBoth(course, CourseField.Swing)), seen));
  }
  const box = boxAt(Shared.Boxes, slot);
  const reach = (SPECULATIVE_DISTANCE / 2) * get(collider, ColliderField.Unit);
  const slacks = lesser(sub(low, get2(box, BoxField.MinX)), sub(get2(box, BoxField.MaxX), high));
  const slack = least(first(slacks), second(slacks));
  const stays = slack >= reach && !isForced;
  const margin = get(collider, ColliderField.Margin);
  set(shared(Shared.Slack), slot, stays ? slack - reach : margin);
  if (!stays) move(slot, sub(low, both(reach + margin)), add(high, both(reach + margin)));
}

export function areClear(a: i32, b: i32): bool {
  const boxA = boxAt(Shared.Boxes, a);
  const boxB = boxAt(Shared.Boxes, b);
  const overlaps = lesser(
    sub(get2(boxA, BoxField.MaxX), get2(boxB, BoxField.MinX)),
    sub(get2(boxB, BoxField.MaxX), get2(boxA, BoxField.MinX)),
  );
  return least(first(overlaps), second(overlaps)) < get(shared(Shared.Slack), a) + get(shared(Shared.Slack), b);
}

export function fitBoxes(dueCount: i32, isShifted: bool): i32 {
  movedCount = 0;
  for (let i = 0; i < dueCount; i++) {
    const slot = getInt(shared(Shared.Due), i);
    const collider = colliderAt(slot);
    const bodySlot = getWhole(collider, ColliderField.Body);
    const island = islandOf(bodySlot);
    const isRenewed = get(collider, ColliderField.RenewedAt) === planned(Planned.Tick);
    const isForced = isRenewed || isShifted;
    if (isRenewed) setBox(boxAt(Shared.Boxes, slot), both(Infinity), both(-Infinity));
    if (!(isForced || island === AWAKE || isNow(Shared.ChangedAt, bodySlot))) continue;
    const course = island === GONE ? 0 : plot(slot, collider, bodyAt(bodySlot), island === AWAKE);
    const isAbsent =
      get(collider, ColliderField.VertexCount) === 0 || (getWhole(collider, ColliderField.Flags) & DISABLED) !== 0;
    if (island === GONE || (isAbsent && isForced)) move(slot, both(Infinity), both(-Infinity));
    else if (!isAbsent) fit(slot, collider, bodyAt(bodySlot), course, isForced);
  }
  return movedCount;
}
