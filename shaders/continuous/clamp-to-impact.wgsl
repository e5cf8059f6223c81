// One thread per listed body: shortens its delta position if a sweep has stopped it, and clears its stop. If `argument` is 1,
// it may go on. Writes only its own entries. It reads a carrier's delta position, but no carrier is stopped with it.

#import "../common/each-due.wgsl"
#import "../math/trig.wgsl"
#import "../model/body-states.wgsl"
#import "../model/fields.wgsl"
#import "../solver/drives.wgsl"
#import "../solver/state.wgsl"

var<storage, read> poses: array<Pose>;
var<storage, read_write> motions: array<Motion>;

fn runOnBody(body: u32) {
  if markOf(STOPPED_AT) == plan.tick && atomicLoad(&bodyStates[body].loss) != 0 { clampToImpact(body); }
}

fn clampToImpact(body: u32) {
  let loss = bitcast<f32>(atomicExchange(&bodyStates[body].loss, 0u));
  let carrier = atomicExchange(&bodyStates[body].carrier, 0u) - 1;
  var deltaPosition = (1.0 - loss) * motions[body].deltaPosition;
  if carrier != NONE {
    let pose = poses[body];
    let carry = motions[carrier].deltaPosition;
    // From the carrier's centre of mass to the rider's, at the impact.
    let arm = rotate(pose.rotation, pose.center) + deltaPosition.xy
      - centerFrom(pose.cell, pose.offset, poses[carrier]) - (1.0 - loss) * carry.xy;
    deltaPosition += loss * carry + vec3f(rotate(rotationOf(loss * carry.z), arm) - arm, 0.0);
  }
  motions[body].deltaPosition = deltaPosition;

  // In free flight it has not gained the speed of the time that it lost.
  let pushed = abs(motions[body].velocity.xy - freeVelocityOf(body).xy);
  let gain = select(vec2f(), f32(plan.substeps) * driveOf(body).gain, pushed.x + pushed.y <= MIN_FLIGHT_PUSH * plan.unit);
  motions[body].velocity -= vec3f(loss * gain, 0.0);
  bodyStates[body].gainLeft = gain;
  atomicStore(&bodyStates[body].timeLeft, argument * bitcast<u32>(loss));
}
