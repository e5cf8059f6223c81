// Joints as they lie on the device. The CPU twin's `JointField` describes each member.

#import "../common/step.wgsl"
#import { JointImpulses, JointRow }

// What the host writes.
struct Joint {
  anchorA: vec2f,
  anchorB: vec2f,
  axis: vec2f,
  // Each ground anchor is split as a pose is.
  cellA: vec2i,
  offsetA: vec2f,
  cellB: vec2i,
  offsetB: vec2f,
  bounds: vec2f,
  // Hertz and damping ratio.
  spring: vec2f,
  twistSpring: vec2f,
  // These two are a force and a torque.
  strengths: vec2f,
  breaksAt: vec2f,
  referenceAngle: f32,
  rest: f32,
  speed: f32,
  jointType: u32,
  flags: u32,
  // Its low 32 bits.
  id: u32,
  bodyA: u32,
  bodyB: u32,
  jointA: u32,
  jointB: u32,
  color: u32,
}

// What is read back with the bodies.
struct JointReading {
  // With the torque as z.
  reaction: vec3f,
  motorLoad: f32,
  // Its angle is `angle` plus so many whole turns, which keeps an f32 precise.
  angle: f32,
  turns: i32,
  id: u32,
  // The tick of the step in which it broke, or 0.
  brokenAt: u32,
}

// A joint during the substeps, and the impulses that it keeps until the next step.
struct SolvedJoint {
  row: JointRow,
  // A mouse joint's A is NONE. A gear has the slots of its joints here.
  bodies: vec2u,
  jointType: u32,
  // With TAKES_PART.
  flags: u32,
  kept: JointImpulses,
}

const TAKES_PART = 0x1000u;

// The slots of the joints that take part, colour by colour. The host writes where each colour starts, and zero counts.
struct JointOrder {
  starts: array<u32, SERIAL>,
  counts: array<atomic<u32>, SERIAL>,
  items: array<u32>,
}
