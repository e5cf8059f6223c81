// Alarms are set atomically, all to the same tick. The ones read here are static bodies', which only edits set.

#import "../../common/each.wgsl"
#import "../../broad-phase/pair-list.wgsl"
#import "../../model/activity.wgsl"
#import "../../model/fields.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> activities: array<Activity>;
var<storage, read_write> alarms: array<atomic<u32>>;

// Whether a static body was moved since the last step.
fn hasMoved(body: u32) -> bool {
  return activities[body].island == INERT && atomicLoad(&alarms[islandOfOne(body)]) == plan.tick;
}

// Whether a collider was renewed, or its static body moved, since the last step.
fn isDisturbed(collider: u32, body: u32) -> bool {
  return colliders[collider].renewedAt == plan.tick || hasMoved(body);
}

fn setAlarms(islands: vec2u) {
  if islands.x < GONE { atomicStore(&alarms[islands.x], plan.tick); }
  if islands.y < GONE { atomicStore(&alarms[islands.y], plan.tick); }
}
