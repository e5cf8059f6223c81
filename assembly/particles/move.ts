import { FluidArray } from "../../cpu-reference/particles/hot-loops.ts";
import { RIGID, WALL } from "../../model/particles/constants.ts";
import { ParticleField } from "../../model/particles/fluid.ts";
import { add, both, div, first, mul, second, size } from "../common/lanes.ts";
import { F64, get, get2, getInt, getWhole, set, set2 } from "../common/memory.ts";
import { arrayAt } from "./arrays.ts";

export function moveFreely(slotCount: i32, diameter: f64, substep: f64): void {
  const touchCounts = arrayAt(FluidArray.TouchCounts);
  const slack = arrayAt(FluidArray.Slack);
  for (let slot = 0, own = arrayAt(FluidArray.Particles); slot < slotCount; slot++, own += ParticleField.Stride * F64) {
    const flags = getWhole(own, ParticleField.Flags);
    if (flags === 0 || flags & WALL) continue;
    let move = mul(both(substep), get2(own, ParticleField.VelocityX));
    const squares = mul(move, move);
    const square = first(squares) + second(squares);
    if (square > diameter * diameter && !(flags & RIGID)) {
      move = mul(move, both(diameter / Math.sqrt(square)));
      set2(own, ParticleField.VelocityX, div(move, both(substep)));
    }
    if (getInt(touchCounts, slot) > 0 && !(flags & RIGID)) continue;
    set2(own, ParticleField.X, add(get2(own, ParticleField.X), move));
    set(slack, slot, get(slack, slot) - (first(size(move)) + second(size(move))));
  }
}
