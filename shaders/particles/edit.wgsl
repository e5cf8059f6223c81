// One thread per edit: writes its own particle. The host lists each slot once.
// No twin: the host writes the CPU engine's tables itself.

#import "./fluid.wgsl"

struct ParticleEdit {
  color: vec3f,
  depth: f32,
  // Without the bit that puts it, each of these is added to what is there.
  position: vec2f,
  velocity: vec2f,
  slot: u32,
  parts: u32,
  flags: u32,
  group: u32,
  bondRow: u32,
  id: u32,
  leader: u32,
  effectiveMass: f32,
  fixture: u32,
}

struct ParticleEdits {
  count: u32,
  items: array<ParticleEdit>,
}

var<storage, read> particleEdits: ParticleEdits;

fn itemCount() -> u32 {
  return particleEdits.count;
}

fn run(item: u32) {
  let edit = particleEdits.items[item];
  let particle = &particles[edit.slot];
  let extra = &extras[edit.slot];
  if (edit.parts & PUT_NEW) != 0 {
    *extra = ParticleExtra();
    (*extra).fixture = edit.fixture;
  }
  (*particle).position = edit.position + select((*particle).position, vec2f(), (edit.parts & PUT_POSITION) != 0);
  (*particle).velocity = edit.velocity + select((*particle).velocity, vec2f(), (edit.parts & PUT_VELOCITY) != 0);
  (*particle).flags = edit.flags;
  (*particle).group = edit.group;
  if (edit.parts & PUT_COLOR) != 0 { (*extra).color = edit.color; }
  (*extra).depth = edit.depth;
  (*extra).bondRow = edit.bondRow;
  (*extra).id = edit.id;
  (*extra).leader = edit.leader;
  (*extra).effectiveMass = edit.effectiveMass;
}
