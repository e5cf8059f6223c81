// Gives more inertia to a body that a contact presses hard; see the CPU twin.

#import "../common/step.wgsl"

// A `Motion` whose inverse inertia many threads may lower. It is the bits of a positive float, which order as it does.
struct SharedMotion {
  velocity: vec3f,
  inverseMass: f32,
  deltaPosition: vec3f,
  inverseInertia: atomic<u32>,
}

var<storage, read_write> motions: array<SharedMotion>;

// `moment` is F r h², kg·m².
fn stiffenBody(body: u32, spin: f32, moment: f32) {
  let turn = plan.substep * spin;
  let share = 1.0 / CONTACT_GEOMETRIC_STIFFNESS + turn * turn / MAX_ADDED_ENERGY;
  // The test only spares the atomic. Its margin keeps rounding, and so timing, out of the result.
  if share < moment * bitcast<f32>(atomicLoad(&motions[body].inverseInertia)) * 1.001 {
    atomicMin(&motions[body].inverseInertia, bitcast<u32>(share / moment));
  }
}
