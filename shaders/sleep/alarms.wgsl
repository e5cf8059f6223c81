// For the kernels between the setting of alarms and the last checkpoint. Sleepers are marked awake
// only after that checkpoint, so that a replay of the step starts from the same islands.

#import "../common/step.wgsl"

var<storage, read> alarms: array<u32>;

// A body's island as this step sees it: AWAKE if its alarm is set.
fn roused(island: u32) -> u32 {
  if island < GONE && (plan.wakesAll != 0 || alarms[island] == plan.tick) { return AWAKE; }
  return island;
}
