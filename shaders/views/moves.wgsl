// One thread per body: writes how its origin moved and how it turned in the last step, to its own entry of `world.gpu.moves`.
// No twin: only a GPU world has buffers to show.

#import "../common/each-body.wgsl"
#import "../math/trig.wgsl"
#import "../model/fields.wgsl"

var<storage, read> poses: array<Pose>;
var<storage, read> activities: array<Activity>;
var<storage, read_write> bodyMoves: array<vec4f>;

fn run(body: u32) {
  let delta = activities[body].deltaPosition;
  let arm = rotate(poses[body].rotation, poses[body].center);
  bodyMoves[body] = vec4f(delta.xy - (arm - unrotate(rotationOf(delta.z), arm)), delta.z, 0.0);
}
