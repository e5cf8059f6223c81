// Wake flags are set atomically, all to the same tick. The ones read here are of bodies that take no part, which only edits and kernels set.

#import "../../common/each.wgsl"
#import "../../broad-phase/pair-list.wgsl"
#import "../wake-flags.wgsl"

var<storage, read> colliders: array<Collider>;

// Whether a static body was moved, or a kernel took a body out, since the last step.
fn hasMoved(body: u32) -> bool {
  let island = activities[body].island;
  return (island == INERT || island == GONE) && wakeFlagOf(islandOfOne(body)) == plan.tick;
}

// Whether a collider was renewed, or its static body moved, since the last step.
fn isDisturbed(collider: u32, body: u32) -> bool {
  return colliders[collider].renewedAt == plan.tick || hasMoved(body);
}

fn setWakeFlags(islands: vec2u) {
  if islands.x < LABEL_LIMIT { setWakeFlag(islands.x, plan.tick); }
  if islands.y < LABEL_LIMIT { setWakeFlag(islands.y, plan.tick); }
}
