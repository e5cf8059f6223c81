// One thread per listed body, in a world with fields: adds their pulls to its own drive.

#import "../common/each-due.wgsl"
#import "../solver/drives.wgsl"
#import "./force-field.wgsl"

var<storage, read> properties: array<BodyProperties>;
var<storage, read> poses: array<Pose>;
var<storage, read> velocities: array<vec4f>;

fn runOnBody(body: u32) {
  let timeScale = properties[body].timeScale;
  // Where the step's kick falls; see the CPU twin.
  var pose = poses[body];
  pose.offset += plan.substep * timeScale * f32(plan.substeps - 1) / 2.0 * velocities[body].xy;
  var acceleration = vec2f();
  for (var i = 0u; i < plan.fieldCount; i++) {
    let pull = pullOf(forceFields[i], pose, properties[body].categories);
    acceleration += pull.xy;
    if pull.z == 0.0 { i += forceFields[i].span; }
  }
  let drive = driveWith(body, IS_DRIVEN);
  setLinearDrive(body, drive.gain + plan.substep * timeScale * timeScale * acceleration, drive.linearKept);
}
