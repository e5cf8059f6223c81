// A particle as it lies on the device. The CPU twin's `ParticleField` and `WorkField` describe each member.

// What neighbours read of each other. The public buffer has this layout.
struct Particle {
  position: vec2f,
  velocity: vec2f,
  flags: u32,
  // The next particle in its bucket plus one, or 0.
  next: u32,
  // What rounding took from its position. The two together are as precise anywhere.
  residual: vec2f,
}

struct ParticleExtra {
  color: vec3f,
  depth: f32,
  nextColor: vec3f,
  bondRow: u32,
  creep: vec3f,
  slack: f32,
  nextVelocity: vec2f,
  group: u32,
  strain: f32,
  effectiveMass: f32,
  touchCount: u32,
  id: u32,
  // The collider that it last touched in this step, and its fixture and that of the step before. Each is plus one, or 0.
  touched: u32,
  fixture: u32,
  formerFixture: u32,
  leader: u32,
  // The tick of the step in which it left the bounds.
  leftAt: u32,
}

// As `touched`, `fixture` and `formerFixture`, of the sensors.
struct Sense {
  collider: u32,
  sensor: u32,
  formerSensor: u32,
}
