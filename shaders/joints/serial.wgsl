// One thread per group of SERIAL joints: runs phase `argument` over them in turn. The host makes the
// groups so that no two share a dynamic body.
// Twin: joints/joints.ts

#import "../common/each.wgsl"
#import "./solve-joints.wgsl"

// The number of groups; where in this same list each starts, and the last ends; and the joints' slots.
var<storage, read> serialJoints: array<u32>;

fn itemCount() -> u32 {
  return serialJoints[0];
}

fn run(group: u32) {
  for (var i = serialJoints[group + 1]; i < serialJoints[group + 2]; i++) {
    if (jointRows[serialJoints[i]].flags & TAKES_PART) != 0 { runJoint(serialJoints[i], argument); }
  }
}
