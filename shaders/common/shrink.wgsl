// The tolerances of small bodies. Twin: model/shrink.ts

#import "./step.wgsl"

// The length that stands for a metre in the tolerances of a collider or a pair with these flags: plan.unit / 2^shrink.
fn unitOf(flags: u32) -> f32 {
  return plan.unit * bitcast<f32>((127 - (flags >> SHRINK_SHIFT)) << 23);
}

// The same for two colliders. The shrink is the highest part of their flags.
fn unitOfBoth(a: u32, b: u32) -> f32 {
  return unitOf(max(a, b));
}

// By how much speeds that matter shrink likewise.
fn speedScaleOf(flags: u32) -> f32 {
  return sqrt(bitcast<f32>((127 - (flags >> SHRINK_SHIFT)) << 23));
}

fn restitutionThresholdOf(speedScale: f32) -> f32 {
  return max(plan.restitutionThreshold, plan.shrinkingRestitutionThreshold * speedScale);
}

fn hitThresholdOf(speedScale: f32) -> f32 {
  return plan.hitThreshold + plan.shrinkingHitThreshold * speedScale;
}
