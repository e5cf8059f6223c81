// What the engine hands to a program's kernels, and takes back. They bind these and none of the engine's own buffers, which
// leaves them bindings for their own. This file goes into their modules too, so its names have a prefix.

struct scree_BodyRecord {
  position: vec2f,
  velocity: vec2f,
  force: vec2f,
  angle: f32,
  spin: f32,
  torque: f32,
  mass: f32,
  inertia: f32,
  load: f32,
  categories: u32,
  // RECORD_AWAKE and the rest, and the EDIT_ bits of what kernels have changed.
  flags: u32,
  // LEFT or RAN_AWAY, if a kernel took it out of the world in the step of this tick. These two outlast a stage.
  fate: u32,
  fateAt: u32,
}

struct scree_ContactRecord {
  normal: vec2f,
  point: vec2f,
  // A is the older.
  bodyA: u32,
  bodyB: u32,
  // Of both bodies. It is 0 if no kernel is to run for it, and the rest is void then.
  categories: u32,
  // CONTACT_BEGAN and the rest.
  flags: u32,
  approachSpeed: f32,
  impulse: f32,
  friction: f32,
  restitution: f32,
  surfaceSpeed: f32,
}

// A stamp says for which stage of which step the records were made. A kernel runs only on its own, and so not in a halted world.
struct scree_BodyRecords {
  stamp: u32,
  count: u32,
  items: array<scree_BodyRecord>,
}

struct scree_ContactRecords {
  stamp: u32,
  count: u32,
  items: array<scree_ContactRecord>,
}

// What one kernel adds up in a step: each of its counters, and then for each body a sum for each attribute that it adds to.
struct scree_Tallies {
  source: u32,
  counterCount: u32,
  sumCount: u32,
  items: array<atomic<i32>>,
}
