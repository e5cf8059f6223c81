// A collider through a step, from time 0 to 1; see the CPU twin. Paths are on the world's axes, about
// the origin of a pose nearby, where numbers stay small.

#import "../math/trig.wgsl"
#import "../narrow-phase/manifold.wgsl"
#import "../solver/state.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;
var<storage, read> motions: array<Motion>;

struct Path {
  collider: Collider,
  // These three are as at time 0: the rotation, the centre of mass, and from there to the centroid.
  rotation: vec2f,
  center: vec2f,
  arm: vec2f,
  localCenter: vec2f,
  deltaPosition: vec3f,
}

// `direction` is 1 before the body has moved, and -1, backward, after.
fn pathOf(slot: u32, frame: Pose, direction: f32) -> Path {
  let collider = colliders[slot];
  let pose = poses[collider.body];
  let center = centerFrom(frame.cell, frame.offset, pose);
  let arm = rotate(pose.rotation, collider.centroid - pose.center);
  return Path(collider, pose.rotation, center, arm, pose.center, direction * motions[collider.body].deltaPosition);
}

// Whether a live collider's body moves in this step.
fn isMoving(slot: u32) -> bool {
  return colliders[slot].vertexCount != 0 && any(motions[colliders[slot].body].deltaPosition != vec3f());
}

// The most that turning moves one of its vertices, m.
fn swingOf(path: Path) -> f32 {
  return abs(path.deltaPosition.z) * (length(path.arm) + path.collider.outerRadius);
}

// A box in the world around all that comes within `reach` of its centroid.
fn sweptBox(path: Path, frame: Pose, reach: f32) -> vec4f {
  let start = transformOf(frame).xy + path.center + path.arm;
  let room = reach + min(abs(path.deltaPosition.z), 2.0) * length(path.arm) + ROUNDING * abs(start);
  return vec4f(start + min(path.deltaPosition.xy, vec2f()) - room, start + max(path.deltaPosition.xy, vec2f()) + room);
}

fn hullAt(path: Path, time: f32) -> Hull {
  let rotation = rotate(path.rotation, rotationOf(time * path.deltaPosition.z));
  let origin = path.center + time * path.deltaPosition.xy - rotate(rotation, path.localCenter);
  let collider = path.collider;
  return Hull(collider.firstVertex, collider.vertexCount, collider.radius, collider.flags, rotation, origin);
}

// A hull of one point. With no rotation, any vertex of the pool lies at its origin.
fn pointHull(point: vec2f) -> Hull {
  return Hull(0, 1, 0.0, 0, vec2f(), point);
}

// The most that a gap along `normal`, from `a` to `b`, can shrink over the step, m.
fn closingOf(a: Path, b: Path, normal: vec2f) -> f32 {
  return dot(normal, a.deltaPosition.xy - b.deltaPosition.xy) + swingOf(a) + swingOf(b);
}
