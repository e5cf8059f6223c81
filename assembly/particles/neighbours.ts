import { FluidArray } from "../../cpu-reference/particles/hot-loops.ts";
import { Header } from "../../cpu-reference/wasm/header.ts";
import { MAX_RUN, ROW_PITCH } from "../../model/particles/constants.ts";
import { ParticleField } from "../../model/particles/fluid.ts";
import { add, bitsOf, both, firsts, isBelow, mul, seconds, sub } from "../common/lanes.ts";
import { F64, get2, getInt, getWhole, I32, set2, setInt } from "../common/memory.ts";
import { arrayAt } from "./arrays.ts";

/** For each set of four candidates, as a mask: the pairs (0, k) of those that are near, packed to the front. */
const PACKINGS = Header.NarrowPhaseScratch;
const PAIR_BYTES = 2 * I32;

export function sort(slotCount: i32, size: i32, diameter: f64): i32 {
  const particles = arrayAt(FluidArray.Particles);
  const starts = arrayAt(FluidArray.Starts);
  const buckets = arrayAt(FluidArray.Buckets);
  const order = arrayAt(FluidArray.Order);
  const points = arrayAt(FluidArray.Points);
  const perDiameter = both(1 / diameter);
  let allFlags = 0;
  for (let slot = 0, row = particles; slot < slotCount; slot++, row += ParticleField.Stride * F64) {
    const flags = getWhole(row, ParticleField.Flags);
    // As in `getWhole`, the sum has each whole number in its low bits.
    const cells = add(f64x2.floor(mul(get2(row, ParticleField.X), perDiameter)), both(6755399441055744.0));
    const cell = (i32x4.extract_lane(cells, 0) + i32x4.extract_lane(cells, 2) * ROW_PITCH) & (size - 1);
    setInt(buckets, slot, flags === 0 ? -1 : cell);
    if (flags !== 0) setInt(starts, cell, getInt(starts, cell) + 1);
    allFlags |= flags;
  }
  const zero = i32x4.splat(0);
  let total = zero;
  for (let at = starts; at < starts + I32 * size; at += 4 * I32) {
    let sums = v128.load(at);
    sums = i32x4.add(sums, v128.shuffle<i32>(zero, sums, 3, 4, 5, 6));
    sums = i32x4.add(i32x4.add(sums, v128.shuffle<i32>(zero, sums, 2, 3, 4, 5)), total);
    v128.store(at, sums);
    total = v128.shuffle<i32>(sums, sums, 3, 3, 3, 3);
  }
  setInt(starts, size, i32x4.extract_lane(total, 0));
  for (let slot = slotCount - 1; slot >= 0; slot--) {
    const bucket = getInt(buckets, slot);
    if (bucket < 0) continue;
    const place = getInt(starts, bucket) - 1;
    setInt(starts, bucket, place);
    setInt(order, place, slot);
    set2(points, 2 * place, get2(particles + slot * (ParticleField.Stride * F64), ParticleField.X));
  }
  return allFlags;
}

function nearOfTwo(at: i32, point: v128, square: v128): i32 {
  const a = sub(get2(at, 0), point);
  const b = sub(get2(at, 2), point);
  const squaresA = mul(a, a);
  const squaresB = mul(b, b);
  return bitsOf(isBelow(add(firsts(squaresA, squaresB), seconds(squaresA, squaresB)), square));
}

/** Of four places from `j`, the mask of those before `end` that are near a point. */
function nearOfFour(points: i32, point: v128, j: i32, end: i32, square: v128): i32 {
  const at = points + min(j, end) * (2 * F64);
  const counted = i32x4.bitmask(i32x4.gt_s(i32x4.splat(end - j), i32x4(0, 1, 2, 3)));
  return (
    (inline.always(nearOfTwo(at, point, square)) | (inline.always(nearOfTwo(at + 4 * F64, point, square)) << 2)) &
    counted
  );
}

/** Writes the pairs of such a mask, and returns where the next goes. */
function list(i: i32, j: i32, near: i32, out: i32): i32 {
  const base = i64x2.splat(i64(i) | (i64(j) << 32));
  const front = v128.load(near * (4 * PAIR_BYTES), PACKINGS);
  const back = v128.load(near * (4 * PAIR_BYTES), PACKINGS + 16);
  v128.store(out, i32x4.add(base, front));
  v128.store(out, i32x4.add(base, back), 16);
  return out + popcnt(near) * PAIR_BYTES;
}

function scan(i: i32, first: i32, beyond: i32, start: i32, diameter: f64): i32 {
  const points = arrayAt(FluidArray.Points);
  let out = start;
  for (let j = first, end = min(beyond, first + MAX_RUN); j < end; j += 4)
    out = inline.always(list(i, j, nearOfFour(points, get2(points, 2 * i), j, end, both(diameter * diameter)), out));
  return out;
}

/** From the place `first` to the bucket `beyond`. */
function scanBuckets(i: i32, first: i32, beyond: i32, size: i32, start: i32, diameter: f64): i32 {
  const starts = arrayAt(FluidArray.Starts);
  const out = inline.always(scan(i, first, getInt(starts, min(beyond, size)), start, diameter));
  return beyond > size ? scan(i, 0, getInt(starts, beyond - size), out, diameter) : out;
}

export function findPairs(size: i32, room: i32, diameter: f64): i32 {
  const starts = arrayAt(FluidArray.Starts);
  const buckets = arrayAt(FluidArray.Buckets);
  const order = arrayAt(FluidArray.Order);
  const points = arrayAt(FluidArray.Points);
  const slots = arrayAt(FluidArray.PairSlots);
  for (let mask = 0; mask < 16; mask++) {
    for (let k = 0, left = mask; k < 4; k++, left &= left - 1) setInt(PACKINGS, 8 * mask + 2 * k + 1, ctz(left));
  }
  let out = slots;
  for (let i = 0, liveCount = getInt(starts, size); i < liveCount; i++) {
    const bucket = getInt(buckets, getInt(order, i));
    const above = (bucket + ROW_PITCH - 1) & (size - 1);
    const besideEnd = getInt(starts, min(bucket + 2, size));
    const first = getInt(starts, above);
    const end = getInt(starts, min(above + 3, size));
    // Most runs are no longer than what is tried here, which leaves few branches to foresee.
    if (i32(besideEnd > i + 5) | i32(end > first + 8) | i32(max(bucket + 2, above + 3) > size)) {
      out = inline.always(scanBuckets(i, i + 1, bucket + 2, size, out, diameter));
      out = inline.always(scanBuckets(i, first, above + 3, size, out, diameter));
    } else {
      const point = get2(points, 2 * i);
      const square = both(diameter * diameter);
      out = inline.always(list(i, i + 1, nearOfFour(points, point, i + 1, besideEnd, square), out));
      out = inline.always(list(i, first, nearOfFour(points, point, first, end, square), out));
      out = inline.always(list(i, first + 4, nearOfFour(points, point, first + 4, end, square), out));
    }
    if (out - slots > room * PAIR_BYTES) return -1;
  }
  return (out - slots) / PAIR_BYTES;
}
