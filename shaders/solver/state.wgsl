// The solver's buffers. A velocity is (x, y, spin), and a `Motion` is one 32-byte read.

#import "../math/vec2.wgsl"
#import "../common/step.wgsl"
#import { Carried, Motion }

// Whether an impulse between two bodies is more than rounding.
fn isPush(impulse: f32, a: Motion, b: Motion, unit: f32) -> bool {
  return impulse * (a.inverseMass + b.inverseMass) > MIN_PUSH_SPEED * unit;
}

fn carriedOf(vector: vec4f) -> Carried {
  return Carried(vector.x, vector.y, vector.z, vector.w);
}

// What only bounces, reports, loads and contact kernels need of a constraint. A step with none of those has no room for it.
struct ColdData {
  // If it is tallied: the two normal impulses and the tangent one, over the step so far, N·s.
  totals: vec3f,
  restitution: f32,
  // How fast each point was closing before the step, or for a contact ahead when it struck, m/s. Zero for an absent point.
  approaches: vec2f,
  // A hash of its colliders, by which a collision takes its contacts in order.
  key: u32,
  // Not this constraint's, but of the contact at this place: the features of the last step's points that have gone.
  removed: u32,
}

// How fast B's side of a contact's three rows moves away from A's. With delta positions for velocities, how far it has.
fn rowSpeeds(normal: vec2f, armsA: vec3f, armsB: vec3f, a: vec3f, b: vec3f) -> vec3f {
  let linear = b.xy - a.xy;
  return vec3f(vec2f(dot(normal, linear)), cross2(normal, linear)) + armsB * b.z - armsA * a.z;
}
