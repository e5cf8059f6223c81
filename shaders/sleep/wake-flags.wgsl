// For the kernels between the setting of wake flags and the last checkpoint. Sleepers are marked awake
// only after that checkpoint, so that a replay of the step starts from the same islands.

#import "../common/step.wgsl"
#import "../model/activity.wgsl"
#import "../model/body-states.wgsl"
#import "../model/fields.wgsl"

var<storage, read> activities: array<Activity>;

// A body's island as this step sees it: AWAKE if its wake flag is set.
fn woken(island: u32) -> u32 {
  if island < LABEL_LIMIT && (plan.wakesAll != 0 || wakeFlagOf(island) == plan.tick) { return AWAKE; }
  return island;
}

fn thaws(body: u32) -> bool {
  return plan.thawsAll != 0 || wakeFlagOf(islandOfOne(body)) == plan.tick;
}

// The same for a body, with RESTING only if it rests in this step.
fn stateOf(body: u32) -> u32 {
  var state = woken(activities[body].island);
  if markOf(HAS_FROZEN) != 0 && isAwake(state) { state = select(u32(AWAKE), u32(RESTING), isFrozen(body) && !thaws(body)); }
  return state;
}

fn thawInStep(body: u32) {
  if isFrozen(body) { setWakeFlag(islandOfOne(body), plan.tick); }
}
