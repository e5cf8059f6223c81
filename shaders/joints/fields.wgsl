// Joints as they lie on the device. The CPU twin's `JointField` and `JointRowField` describe each member.

#import "../common/step.wgsl"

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

// A joint during the substeps. Its impulses stay until the next step.
struct JointRow {
  excessA: vec3f,
  jointType: u32,
  excessB: vec3f,
  // With TAKES_PART.
  flags: u32,
  total: vec3f,
  angle: f32,
  // Spring, motor, lower and upper.
  drives: vec4f,
  hold: vec2f,
  twist: f32,
  rest: f32,
  armA: vec2f,
  armB: vec2f,
  offset: vec2f,
  axis: vec2f,
  bounds: vec2f,
  mostImpulses: vec2f,
  // Each is a bias rate and a firmness.
  spring: vec2f,
  twistSpring: vec2f,
  // A mouse joint's A is NONE. A gear has the slots of its joints here.
  bodies: vec2u,
  speed: f32,
  limitTotal: f32,
  // What `drives`, and `hold` with `twist`, were as the step began.
  startDrives: vec4f,
  startHold: vec3f,
  paidOut: f32,
}

const TAKES_PART = 0x100u;
const FULL_TURN = 6.283185307179586;

// The slots of the joints that take part, colour by colour. The host writes where each colour starts, and zero counts.
struct JointOrder {
  starts: array<u32, SERIAL>,
  counts: array<atomic<u32>, SERIAL>,
  items: array<u32>,
}
