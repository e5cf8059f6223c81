// One thread per edit: writes its own particle. The host lists each slot once.
// No twin: the host writes the CPU engine's tables itself.

#import "./fluid.wgsl"

struct ParticleEdit {
  color: vec3f,
  depth: f32,
  creep: vec3f,
  strain: f32,
  // Without the bit that puts it, each of these is added to what is there.
  position: vec2f,
  residual: vec2f,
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
  sensor: u32,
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
  if edit.slot >= arrayLength(&particles) { return; }
  let particle = &particles[edit.slot];
  let extra = &extras[edit.slot];
  if (edit.parts & PUT_NEW) != 0 {
    *extra = ParticleExtra();
    (*extra).fixture = edit.fixture;
    (*extra).strain = edit.strain;
    (*extra).creep = edit.creep;
    senses[edit.slot] = Sense(0, edit.sensor, 0);
  }
  var placed = vec4f(edit.position, edit.residual);
  if (edit.parts & PUT_POSITION) == 0 {
    // Knuth's sum of two numbers of any size, and what its rounding lost.
    let start = (*particle).position;
    let sum = sealed(start + edit.position);
    let added = sealed(sum - start);
    let lost = sealed(start - sealed(sum - added)) + sealed(edit.position - added);
    placed = movedBy(sum, (*particle).residual, lost + edit.residual);
  }
  if (edit.parts & PUT_POSITION) != 0 || any(edit.position != vec2f()) {
    (*particle).position = placed.xy;
    (*particle).residual = placed.zw;
  }
  (*particle).velocity = edit.velocity + select((*particle).velocity, vec2f(), (edit.parts & PUT_VELOCITY) != 0);
  // One that has left the bounds stays gone, though the host has yet to hear of that.
  if (edit.parts & PUT_NEW) != 0 || (*particle).flags != 0 { (*particle).flags = edit.flags; }
  (*extra).group = edit.group;
  if (edit.parts & PUT_COLOR) != 0 { (*extra).color = edit.color; }
  if (edit.parts & PUT_DEPTH) != 0 { (*extra).depth = edit.depth; }
  if (edit.parts & PUT_BOND_ROW) != 0 { (*extra).bondRow = edit.bondRow; }
  (*extra).id = edit.id;
  (*extra).leader = edit.leader;
  (*extra).effectiveMass = edit.effectiveMass;
}
