// `motions` for the kernels of the substeps. They move whole vectors: on an H200 an iteration takes a
// quarter less time that way than with the members of a struct.

#import "./state.wgsl"

var<storage, read_write> motions: array<array<vec4f, 2>>;

fn motionOf(body: u32) -> Motion {
  let first = motions[body][0];
  let second = motions[body][1];
  return Motion(first.xyz, first.w, second.xyz, second.w);
}

// The inverse mass is the one that the body has.
fn setVelocity(body: u32, velocity: vec3f, inverseMass: f32) {
  motions[body][0] = vec4f(velocity, inverseMass);
}

fn setDeltaPosition(body: u32, deltaPosition: vec3f, inverseInertia: f32) {
  motions[body][1] = vec4f(deltaPosition, inverseInertia);
}

// Writes what a constraint has changed of a body. Only a dynamic one is its own to write.
fn storeMotion(body: u32, before: Motion, after: Motion) {
  if before.inverseMass != 0.0 {
    setVelocity(body, after.velocity, before.inverseMass);
    if any(after.deltaPosition != before.deltaPosition) { setDeltaPosition(body, after.deltaPosition, before.inverseInertia); }
  }
}
