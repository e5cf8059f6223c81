// One thread per body: shortens its travel if a sweep has stopped it, and clears its stop. Writes only
// its own entries. It reads a carrier's travel, but a carrier is no bullet and so is not stopped with it.

#import "../common/each.wgsl"
#import "../forces/drive.wgsl"
#import "../math/trig.wgsl"
#import "../model/fields.wgsl"
#import "../solver/state.wgsl"
#import "./stops.wgsl"

var<storage, read> poses: array<Pose>;
var<storage, read> drives: array<Drive>;
var<storage, read> freeVelocities: array<vec3f>;
var<storage, read_write> motions: array<Motion>;

fn itemCount() -> u32 {
  return plan.bodyCount;
}

fn run(body: u32) {
  if atomicLoad(&stops[body].loss) == 0 { return; }
  let loss = bitcast<f32>(atomicExchange(&stops[body].loss, 0u));
  let carrier = atomicExchange(&stops[body].carrier, 0u) - 1;
  var travel = (1.0 - loss) * motions[body].travel;
  if carrier != NONE {
    let pose = poses[body];
    let ride = motions[carrier].travel;
    // From the carrier's centre of mass to the bullet's, at the impact.
    let arm = rotate(pose.rotation, pose.center) + travel.xy
      - centerFrom(pose.cell, pose.offset, poses[carrier]) - (1.0 - loss) * ride.xy;
    travel += loss * ride + vec3f(rotate(rotationOf(loss * ride.z), arm) - arm, 0.0);
  }
  motions[body].travel = travel;

  // In free flight it has not gained the speed of the time that it lost.
  if all(motions[body].velocity.xy == freeVelocities[body].xy) {
    motions[body].velocity -= vec3f(loss * f32(plan.substeps) * drives[body].gain, 0.0);
  }
}
