// One thread per body: ends the step. The body turns about its centre of mass, which moves by its
// delta position. One that runs away stays put. Writes only its own entries.

#import "../../common/each-body.wgsl"
#import "../../math/finite.wgsl"
#import "../../math/trig.wgsl"
#import "../../math/vec2.wgsl"
#import "../../model/fields.wgsl"
#import "../../sleep/settle.wgsl"
#import "../state.wgsl"
#import "./limits.wgsl"

var<storage, read> properties: array<BodyProperties>;
var<storage, read_write> motions: array<Motion>;
var<storage, read_write> activities: array<Activity>;
var<storage, read_write> poses: array<Pose>;
var<storage, read_write> velocities: array<vec4f>;
var<storage, read_write> transforms: array<vec4f>;

fn storeBody(body: u32, motion: Motion) {
  let own = properties[body];
  let velocity = limited(motion.velocity, motion.inverseMass) / own.timeScale;
  velocities[body] = vec4f(velocity, 0.0);
  activities[body].deltaPosition = motion.deltaPosition;

  var pose = poses[body];
  var shift = motion.deltaPosition.xy;
  if motion.deltaPosition.z != 0.0 {
    var rotation = rotate(pose.rotation, rotationOf(motion.deltaPosition.z));
    // One Newton step toward unit length keeps rounding errors from adding up.
    rotation *= 1.5 - 0.5 * dot(rotation, rotation);
    shift -= rotate(rotation - pose.rotation, pose.center);
    pose.rotation = rotation;
  }
  pose = shifted(pose, shift);
  poses[body] = pose;
  transforms[body] = transformOf(pose);
  settle(body, own, velocity, motion.deltaPosition, transformOf(pose).xy);
}

fn run(body: u32) {
  let island = activities[body].island;
  if island == AWAKE {
    let motion = motions[body];
    if isInRange(motion.velocity) && isInRange(motion.deltaPosition + vec3f(vec2f(poses[body].cell), 0.0)) {
      storeBody(body, motion);
    } else {
      motions[body] = Motion();
      velocities[body] = vec4f();
      activities[body] = Activity(vec3f(), GONE);
      bodyStates[body].news = RAN_AWAY;
    }
  } else {
    settleIdle(body, island);
  }
}
