// One thread per pair: adds the normal impulse of its contact to both bodies' sums, atomically.
// A dormant contact, and with `argument` 1 any contact, counts by the impulses that it keeps.

#import "../../common/counters.wgsl"
#import "../../common/each.wgsl"
#import "../../math/finite.wgsl"
#import "../totals.wgsl"
#import "./sums.wgsl"

var<storage, read> pairs: array<Pair>;
var<storage, read_write> counters: Counters;

fn addLoad(body: u32, impulse: f32) {
  let share = impulse * weightOf(body);
  if isInRange(vec3f(share)) && share > 0.0 {
    let words = toFixed(share);
    let before = atomicAdd(&loadSums[body][0], words.x);
    atomicAdd(&loadSums[body][1], words.y + u32(before + words.x < before));
  }
}

fn itemCount() -> u32 {
  return counters.pairEnd;
}

fn run(index: u32) {
  let pair = pairs[index];
  if pair.color < GHOST {
    var impulse = f32(plan.substeps) * plan.warmStartScale * (pair.impulses.x + pair.impulses.y);
    if (pair.flags & DORMANT) == 0 && argument != 1 { impulse = normalTotalAt(pair.contact); }
    addLoad(pair.bodyA, impulse);
    addLoad(pair.bodyB, impulse);
  }
}
