// Wake flags are set atomically, all to the same tick. The ones read here are of bodies that take no part, which only edits and kernels set.

#import "../../common/each.wgsl"
#import "../../broad-phase/pair-list.wgsl"
#import "../../model/activity.wgsl"
#import "../../model/body-states.wgsl"
#import "../../model/fields.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> activities: array<Activity>;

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
  if islands.x < GONE { setWakeFlag(islands.x, plan.tick); }
  if islands.y < GONE { setWakeFlag(islands.y, plan.tick); }
}
