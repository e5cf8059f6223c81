// One thread per candidate, after the last round: adds what the collisions did to its own totals.
// Twin: solver/bounce/find.ts

#import "../../common/each.wgsl"
#import "./strikes.wgsl"

fn itemCount() -> u32 {
  return candidates.count;
}

fn run(index: u32) {
  let candidate = candidates.items[index];
  if candidate.totals.x + candidate.totals.y != 0.0 {
    coldData[candidate.constraintIndex].totals += candidate.totals;
    coldData[candidate.constraintIndex].approaches = candidate.approaches;
  }
}
