import { FluidArray } from "../../cpu-reference/particles/hot-loops.ts";
import { NeighbourField } from "../../cpu-reference/particles/neighbours.ts";
import { WorkField } from "../../cpu-reference/particles/scratch.ts";
import {
  CROWDING,
  MAX_KICK,
  MAX_PRESSURE,
  POWDER,
  PRESSURE_CROWDING,
  RELAXED_SHARE,
  REST_DENSITY,
  SPRING,
  ELASTIC,
  STATIC_PRESSURE,
  TENSILE,
  WALL,
} from "../../model/particles/constants.ts";
import { ParticleField } from "../../model/particles/fluid.ts";
import {
  add,
  both,
  choose,
  div,
  maskOf,
  first,
  firsts,
  greater,
  lanes,
  lesser,
  mul,
  second,
  seconds,
  sub,
  sumOfProducts,
} from "../common/lanes.ts";
import { F64, get, get2, getInt, getWhole, I32, set, set2, setInt } from "../common/memory.ts";
import { arrayAt } from "./arrays.ts";

const WORK_BYTES = WorkField.Stride * F64;
const PARTICLE_BYTES = ParticleField.Stride * F64;
const PAIR_BYTES = 2 * I32;
const NEIGHBOUR_BYTES = NeighbourField.Stride * F64;

/** `weight` is in both lanes. */
function keepPair(pair: i32, row: i32, a: i32, b: i32, normal: v128, weight: v128, isApart: bool, work: i32): void {
  setInt(pair, 0, a);
  setInt(pair, 1, b);
  set(row, NeighbourField.Weight, first(weight));
  if (isApart) set2(row, NeighbourField.NormalX, normal);
  else set2(row, NeighbourField.NormalX, lanes(f64((a + b) & 1), f64(~(a + b) & 1)));
  const sums = mul(weight, firsts(both(1), weight));
  set2(work + a * WORK_BYTES, WorkField.Weight, add(get2(work + a * WORK_BYTES, WorkField.Weight), sums));
  set2(work + b * WORK_BYTES, WorkField.Weight, add(get2(work + b * WORK_BYTES, WorkField.Weight), sums));
}

/** Two pairs share each root and each division. */
export function measurePairs(count: i32, diameter: f64): void {
  const order = arrayAt(FluidArray.Order);
  const points = arrayAt(FluidArray.Points);
  const work = arrayAt(FluidArray.Work);
  const perDiameter = both(1 / diameter);
  const one = both(1);
  let row = arrayAt(FluidArray.PairRows);
  let pair = arrayAt(FluidArray.PairSlots);
  for (const end = pair + count * PAIR_BYTES; pair < end; pair += 2 * PAIR_BYTES, row += 2 * NEIGHBOUR_BYTES) {
    const next = min(pair + PAIR_BYTES, end - PAIR_BYTES);
    // A load may have to wait for the addresses of all stores before it, so these come first.
    const a = getInt(order, getInt(pair, 0));
    const b = getInt(order, getInt(pair, 1));
    const c = getInt(order, getInt(next, 0));
    const d = getInt(order, getInt(next, 1));
    const u = sub(get2(points, 2 * getInt(pair, 1)), get2(points, 2 * getInt(pair, 0)));
    const v = sub(get2(points, 2 * getInt(next, 1)), get2(points, 2 * getInt(next, 0)));
    const distances = f64x2.sqrt(sumOfProducts(firsts(u, v), firsts(u, v), seconds(u, v), seconds(u, v)));
    const inverses = div(one, distances);
    const weights = sub(one, mul(distances, perDiameter));
    const normalU = mul(u, firsts(inverses, inverses));
    const normalV = mul(v, seconds(inverses, inverses));
    inline.always(keepPair(pair, row, a, b, normalU, firsts(weights, weights), first(distances) > 0, work));
    if (next === pair) break;
    inline.always(
      keepPair(next, row + NEIGHBOUR_BYTES, c, d, normalV, seconds(weights, weights), second(distances) > 0, work),
    );
  }
}

function stiffnessOf(own: i32, stiffness: f64): f64 {
  const flags = getWhole(own, ParticleField.Flags);
  return flags & STATIC_PRESSURE ? 1 : flags & (POWDER | TENSILE) ? 0 : stiffness;
}

function isSpringy(own: i32): bool {
  return (getWhole(own, ParticleField.Flags) & (SPRING | ELASTIC)) !== 0;
}

/** It takes two particles at once. The last of an odd number is both. */
export function weigh(slotCount: i32, stiffness: f64, firmness: f64, relaxation: f64): void {
  const particles = arrayAt(FluidArray.Particles);
  const work = arrayAt(FluidArray.Work);
  const zero = both(0);
  const one = both(1);
  for (let slot = 0; slot < slotCount; slot += 2) {
    const next = min(slot + 1, slotCount - 1);
    const a = particles + slot * PARTICLE_BYTES;
    const b = particles + next * PARTICLE_BYTES;
    const workA = work + slot * WORK_BYTES;
    const workB = work + next * WORK_BYTES;
    const weight = firsts(get2(workA, WorkField.Weight), get2(workB, WorkField.Weight));
    const density = seconds(get2(workA, WorkField.Weight), get2(workB, WorkField.Weight));
    const squeeze = sub(one, f64x2.sqrt(div(both(REST_DENSITY), greater(density, both(REST_DENSITY)))));
    const strain = choose(
      maskOf(isSpringy(a), isSpringy(b)),
      squeeze,
      lesser(squeeze, greater(sub(weight, one), zero)),
    );
    const lasting = lanes(get(a, ParticleField.Strain), get(b, ParticleField.Strain));
    const firm = mul(both(firmness), lanes(stiffnessOf(a, stiffness), stiffnessOf(b, stiffness)));
    const excess = greater(sub(strain, mul(both(RELAXED_SHARE), lasting)), zero);
    const pressure = lesser(mul(firm, excess), both(MAX_PRESSURE));
    const relief = div(one, add(greater(mul(both(CROWDING), weight), one), mul(both(PRESSURE_CROWDING), pressure)));
    const mean = add(lasting, mul(both(relaxation), sub(strain, lasting)));
    set(a, ParticleField.Strain, first(mean));
    set(b, ParticleField.Strain, second(mean));
    set2(workA, WorkField.Pressure, firsts(pressure, relief));
    set2(workB, WorkField.Pressure, seconds(pressure, relief));
    set2(workA, WorkField.VelocityX, get2(a, ParticleField.VelocityX));
    set2(workB, WorkField.VelocityX, get2(b, ParticleField.VelocityX));
  }
}

function kickPair(a: i32, b: i32, kick: v128): void {
  set2(a, WorkField.KickX, sub(get2(a, WorkField.KickX), kick));
  set2(b, WorkField.KickX, add(get2(b, WorkField.KickX), kick));
}

/** It takes two pairs at once: u, of particles a and b, and v, of c and d. */
export function interact(count: i32, diameter: f64, substep: f64, damping: f64): void {
  const work = arrayAt(FluidArray.Work);
  const critical = both(diameter / substep);
  const perCritical = both(substep / diameter);
  const dampings = both(damping);
  const zero = both(0);
  const maxKick = both(MAX_KICK);
  let row = arrayAt(FluidArray.PairRows);
  let pair = arrayAt(FluidArray.PairSlots);
  for (const end = pair + count * PAIR_BYTES; pair < end; pair += 2 * PAIR_BYTES, row += 2 * NEIGHBOUR_BYTES) {
    const next = min(pair + PAIR_BYTES, end - PAIR_BYTES);
    const a = work + getInt(pair, 0) * WORK_BYTES;
    const b = work + getInt(pair, 1) * WORK_BYTES;
    const c = work + getInt(next, 0) * WORK_BYTES;
    const d = work + getInt(next, 1) * WORK_BYTES;
    const weight = lanes(get(row, NeighbourField.Weight), get(row + NEIGHBOUR_BYTES, NeighbourField.Weight));
    const normalU = get2(row, NeighbourField.NormalX);
    const normalV = get2(row + NEIGHBOUR_BYTES, NeighbourField.NormalX);
    const u = mul(sub(get2(a, WorkField.VelocityX), get2(b, WorkField.VelocityX)), normalU);
    const v = mul(sub(get2(c, WorkField.VelocityX), get2(d, WorkField.VelocityX)), normalV);
    const approach = greater(add(firsts(u, v), seconds(u, v)), zero);
    const share = lesser(greater(mul(dampings, weight), mul(approach, perCritical)), maxKick);
    // The relief follows the pressure.
    const pressure = firsts(
      add(get2(a, WorkField.Pressure), get2(b, WorkField.Pressure)),
      add(get2(c, WorkField.Pressure), get2(d, WorkField.Pressure)),
    );
    const relief = seconds(
      lesser(get2(a, WorkField.Pressure), get2(b, WorkField.Pressure)),
      lesser(get2(c, WorkField.Pressure), get2(d, WorkField.Pressure)),
    );
    const kicks = add(mul(mul(critical, weight), pressure), mul(mul(approach, share), relief));
    inline.always(kickPair(a, b, mul(firsts(kicks, kicks), normalU)));
    if (next !== pair) inline.always(kickPair(c, d, mul(seconds(kicks, kicks), normalV)));
  }
}

export function accelerate(slotCount: i32, fallX: f64, fallY: f64): void {
  const fall = lanes(fallX, fallY);
  let own = arrayAt(FluidArray.Particles);
  let work = arrayAt(FluidArray.Work);
  for (const end = work + slotCount * WORK_BYTES; work < end; work += WORK_BYTES, own += PARTICLE_BYTES) {
    const flags = getWhole(own, ParticleField.Flags);
    if (flags === 0) continue;
    const velocity = add(add(get2(work, WorkField.VelocityX), get2(work, WorkField.KickX)), fall);
    set2(own, ParticleField.VelocityX, flags & WALL ? both(0) : velocity);
  }
}
