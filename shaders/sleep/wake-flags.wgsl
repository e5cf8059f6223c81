// For the kernels between the setting of wake flags and the last checkpoint. Sleepers are marked awake
// only after that checkpoint, so that a replay of the step starts from the same islands.

#import "../common/step.wgsl"
#import "../model/body-states.wgsl"

// A body's island as this step sees it: AWAKE if its wake flag is set.
fn woken(island: u32) -> u32 {
  if island < GONE && (plan.wakesAll != 0 || wakeFlagOf(island) == plan.tick) { return AWAKE; }
  return island;
}
