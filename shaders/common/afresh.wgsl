#import "./step.wgsl"

// A collider's slot, in a form that the compiler cannot tell is the same as for another `stage`. So what a stage reads through it
// is read again, and does not take up registers all through the stages before.
fn afresh(slot: u32, stage: u32) -> u32 {
  return min(slot, plan.colliderCount + stage);
}
