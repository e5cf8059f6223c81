#import "../math/trig.wgsl"
#import "../model/fields.wgsl"
#import "./view.wgsl"

var<storage, read> poses: array<Pose>;
var<storage, read> activities: array<Activity>;

// From the camera's centre to a point of a body's frame, with the interpolation's share of the last step taken back.
fn pointInView(body: u32, local: vec2f) -> vec2f {
  let pose = poses[body];
  let rewound = -view.rewind * activities[body].deltaPosition;
  let rotation = rotate(pose.rotation, rotationOf(rewound.z));
  return centerFrom(view.cell, view.offset, pose) + rewound.xy + rotate(rotation, local - pose.center);
}
