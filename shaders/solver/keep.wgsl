#import "../common/step.wgsl"

// The impulses to keep for the next step, of those that went from `start` to `end` in this; see `StepPlan.keep`.
fn keptImpulses(start: vec4f, end: vec4f) -> vec4f {
  return select(mix(start, end, plan.keptShare), end, plan.keptShare == 1.0) / plan.warmStartScale;
}
