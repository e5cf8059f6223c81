// One thread per listed body: sums gravity, applied forces and fields into its own drive.

#import "../common/each-due.wgsl"
#import "../model/body-states.wgsl"
#import { Drive }
#import "./force-field.wgsl"

var<storage, read> properties: array<BodyProperties>;
var<storage, read> poses: array<Pose>;
var<storage, read> velocities: array<vec4f>;
var<storage, read_write> drives: array<Drive>;

fn runOnBody(body: u32) {
  let own = properties[body];
  let force = bodyStates[body].force;
  var acceleration = own.gravityScale * plan.gravity + own.inverseMass * force.xy;
  // In slow motion by s, a substep lasts s h for the body, and its velocity shows as s v.
  let ownSubstep = plan.substep * own.timeScale;
  if plan.fieldCount != 0 {
    // Where the step's kick falls; see the CPU twin.
    var pose = poses[body];
    pose.offset += ownSubstep * f32(plan.substeps - 1) / 2.0 * velocities[body].xy;
    for (var i = 0u; i < plan.fieldCount; i++) {
      let pull = pullOf(forceFields[i], pose, own.categories);
      acceleration += pull.xy;
      if pull.z == 0.0 { i += forceFields[i].span; }
    }
  }
  let gain = ownSubstep * own.timeScale;
  let kept = 1.0 / (1.0 + ownSubstep * vec2f(own.linearDamping, own.angularDamping));
  drives[body] = Drive(gain * acceleration, gain * force.z, kept.x, kept.y);
}
