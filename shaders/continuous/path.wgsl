// A collider through a step, from time 0 to 1; see the CPU twin. Paths are on the world's axes, about
// the origin of a pose nearby, where numbers stay small.

#import "../common/step.wgsl"
#import "../math/trig.wgsl"
#import "../model/fields.wgsl"
#import "../solver/state.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;
var<storage, read> motions: array<Motion>;

struct Path {
  slot: u32,
  // These three are as at time 0: the rotation, the centre of mass, and from there to the centroid.
  rotation: vec2f,
  center: vec2f,
  arm: vec2f,
  localCenter: vec2f,
  deltaPosition: vec3f,
}

// `direction` is 1 before the body has moved, and -1, backward, after.
fn pathOf(slot: u32, frame: Pose, direction: f32) -> Path {
  let pose = poses[colliders[slot].body];
  let center = centerFrom(frame.cell, frame.offset, pose);
  let arm = rotate(pose.rotation, colliders[slot].centroid - pose.center);
  return Path(slot, pose.rotation, center, arm, pose.center, direction * motions[colliders[slot].body].deltaPosition);
}

// Whether a live collider's body moves in this step.
fn isMoving(slot: u32) -> bool {
  return colliders[slot].vertexCount != 0 && (colliders[slot].flags & DISABLED) == 0 && any(motions[colliders[slot].body].deltaPosition != vec3f());
}

// The most that turning moves one of its vertices, m.
fn swingOf(path: Path) -> f32 {
  return abs(path.deltaPosition.z) * (length(path.arm) + colliders[path.slot].outerRadius);
}

// A box in the world around all that comes within `reach` of its centroid.
fn sweptBox(path: Path, frame: Pose, reach: f32) -> vec4f {
  let start = transformOf(frame).xy + path.center + path.arm;
  let room = reach + min(abs(path.deltaPosition.z), 2.0) * length(path.arm) + ROUNDING * abs(start);
  return vec4f(start + min(path.deltaPosition.xy, vec2f()) - room, start + max(path.deltaPosition.xy, vec2f()) + room);
}

// The same collider at the end of a path, at rest.
fn movedOn(path: Path) -> Path {
  let turn = rotationOf(path.deltaPosition.z);
  let center = path.center + path.deltaPosition.xy;
  return Path(path.slot, rotate(path.rotation, turn), center, rotate(turn, path.arm), path.localCenter, vec3f());
}

// The most acceleration that the turn of `b` gives the centroid of `a` in its frame, m over the step squared.
fn bendOf(a: Path, b: Path) -> f32 {
  let shift = distance(a.deltaPosition.xy, b.deltaPosition.xy);
  let turn = abs(b.deltaPosition.z);
  return turn * (2.0 * (shift + abs(a.deltaPosition.z) * length(a.arm)) + turn * (distance(a.center, b.center) + shift + length(a.arm)));
}

// How `a` moves in the frame of `b` at some time: its centre's velocity, and the most that all else adds to that, m.
fn driftOf(a: Path, b: Path, time: f32) -> vec3f {
  let relative = a.deltaPosition - b.deltaPosition;
  let velocity = relative.xy - b.deltaPosition.z * perpendicular(a.center - b.center + time * relative.xy);
  return vec3f(velocity, abs(relative.z) * (length(a.arm) + colliders[a.slot].outerRadius) + bendOf(a, b) * (1.0 - time) / 2.0);
}

// The most that a gap along `normal`, from `a` to `b`, can shrink from `time` on, for each share of the step, m.
fn closingOf(a: Path, b: Path, normal: vec2f, time: f32) -> f32 {
  var closing = dot(normal, a.deltaPosition.xy - b.deltaPosition.xy) + swingOf(a);
  if b.deltaPosition.z != 0.0 && swingOf(b) != 0.0 { closing = min(closing + swingOf(b), dot(vec3f(normal, 1.0), driftOf(a, b, time))); }
  return closing;
}
