// For the edit kernels.

#import "./activity.wgsl"
#import "./body-states.wgsl"
#import "./fields.wgsl"

var<storage, read_write> activities: array<Activity>;

fn reaches(mask: u32, categories: u32) -> bool {
  return mask == 0xffffffff || (mask & categories) != 0;
}

fn thaw(body: u32) {
  if isFrozen(body) { atomicStore(&bodyStates[body].warmth, THAW_STEPS); }
  if activities[body].island == RESTING {
    activities[body].island = AWAKE;
    markDue(body, true);
  }
}

// Gives a body its state, AWAKE, INERT or GONE, and sets the wake flag of the island that it slept in.
fn wake(body: u32, state: u32, tick: u32) {
  let island = activities[body].island;
  // A slot that never held a body has no properties, and its island is no label.
  if island < LABEL_LIMIT && island != islandOfOne(body) && properties[body].bodyType != VACANT {
    setWakeFlag(island, tick);
  }
  thaw(body);
  if island != AWAKE { markDue(body, state != INERT); }
  activities[body].island = state;
  bodyStates[body].stillTime = 0.0;
}
