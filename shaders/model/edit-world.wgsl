// One thread per body: an explosion, a shift of the origin or a clearing of forces.
// Writes only its own entries, and sets wake flags atomically.

#import "../common/each.wgsl"
#import "./wake.wgsl"

struct WorldEdit {
  // Its position, split as a pose is.
  cell: vec2i,
  offset: vec2f,
  radius: f32,
  impulse: f32,
  mask: u32,
  kind: u32,
  bodyCount: u32,
  tick: u32,
}

var<storage, read> worldEdit: WorldEdit;
var<storage, read> properties: array<BodyProperties>;
var<storage, read_write> poses: array<Pose>;
var<storage, read_write> velocities: array<vec4f>;
var<storage, read_write> transforms: array<vec4f>;

fn itemCount() -> u32 {
  return min(worldEdit.bodyCount, arrayLength(&poses));
}

fn run(body: u32) {
  let bodyType = properties[body].bodyType;
  let island = activities[body].island;
  if bodyType == VACANT { return; }
  if worldEdit.kind == CLEAR_FORCES {
    bodyStates[body].force = vec3f();
  } else if worldEdit.kind == SHIFT_ORIGIN {
    var pose = shifted(poses[body], -worldEdit.offset);
    pose.cell -= worldEdit.cell;
    poses[body] = pose;
    if island != GONE { transforms[body] = transformOf(pose); }
  } else if bodyType == DYNAMIC && (island == AWAKE || island < GONE) {
    let away = centerFrom(worldEdit.cell, worldEdit.offset, poses[body]);
    let gap = length(away);
    if gap >= worldEdit.radius || gap == 0.0 || !reaches(worldEdit.mask, properties[body].categories) { return; }
    let gain = properties[body].inverseMass * worldEdit.impulse * (1.0 - gap / worldEdit.radius) / gap;
    velocities[body] += vec4f(gain * away, 0.0, 0.0);
    wake(body, AWAKE, worldEdit.tick);
  }
}
