// One thread per particle: adds a substep of each field's acceleration to its own velocity.
// Twin: particles/forces.ts

#import "../forces/force-field.wgsl"
#import "./each-substep.wgsl"
#import "./pose.wgsl"

fn run(slot: u32) {
  if particles[slot].flags == 0 || (particles[slot].flags & WALL) != 0 { return; }
  let pose = poseOf(slot);
  var sum = vec2f();
  for (var i = 0u; i < plan.fieldCount; i++) {
    let pull = pullOf(forceFields[i], pose, fluid.category);
    sum += pull.xy;
    if pull.z == 0.0 { i += forceFields[i].span; }
  }
  particles[slot].velocity += fluid.substep * sum;
}
