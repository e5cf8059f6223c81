// One thread per body, in a step in which an island of several bodies wakes or all thaw: marks itself as due, atomically, if it is one of those.

#import "../../common/each.wgsl"
#import "../wake-flags.wgsl"

fn itemCount() -> u32 {
  return select(0u, plan.bodyCount, plan.thawsAll != 0 || markOf(FLAGGED_AT) >= plan.tick);
}

fn run(body: u32) {
  let island = activities[body].island;
  if woken(island) != island || (plan.thawsAll != 0 && isFrozen(body)) { markDue(body, true); }
}
