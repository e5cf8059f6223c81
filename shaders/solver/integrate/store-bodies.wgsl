// One thread per listed body: ends the step. One that runs away stays put. Writes only its own entries.

#import "../../common/each-due.wgsl"
#import "../../math/finite.wgsl"
#import "../../math/trig.wgsl"
#import "../../model/fields.wgsl"
#import "../../sleep/settle.wgsl"
#import "../state.wgsl"
#import { endMotion }

var<storage, read> properties: array<BodyProperties>;
var<storage, read_write> motions: array<Motion>;
var<storage, read_write> activities: array<Activity>;
var<storage, read_write> poses: array<Pose>;
var<storage, read_write> velocities: array<vec4f>;
var<storage, read_write> transforms: array<vec4f>;

fn storeBody(body: u32, solved: Motion) {
  var pose = poses[body];
  var motion = solved;
  var moved = Body(0.0, 0.0, pose.rotation.x, pose.rotation.y, pose.center, vec3f(), properties[body].timeScale, vec3f(), 0.0, 0.0);
  endMotion(&moved, &motion, rotationOf(motion.deltaPosition.z));
  pose.rotation = vec2f(moved.cos, moved.sin);
  pose = shifted(pose, vec2f(moved.x, moved.y));
  poses[body] = pose;
  transforms[body] = transformOf(pose);
  velocities[body] = vec4f(moved.velocity, 0.0);
  activities[body].deltaPosition = motion.deltaPosition;
  settle(body, moved.velocity, motion.deltaPosition, transformOf(pose).xy);
}

fn runOnBody(body: u32) {
  let island = activities[body].island;
  if island == AWAKE {
    let motion = motions[body];
    if isInRange(motion.velocity) && isInRange(motion.deltaPosition + vec3f(vec2f(poses[body].cell), 0.0)) {
      storeBody(body, motion);
    } else {
      motions[body] = Motion();
      velocities[body] = vec4f();
      activities[body] = Activity(vec3f(), GONE);
      setNews(body, RAN_AWAY);
    }
  } else {
    settleIdle(body, island);
  }
}
