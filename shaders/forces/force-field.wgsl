#import "../common/step.wgsl"
#import "../model/fields.wgsl"

// See the CPU twin. Its position is split as a pose is.
struct ForceField {
  cell: vec2i,
  offset: vec2f,
  radius: f32,
  strength: f32,
  swirl: f32,
  falloff: u32,
  mask: u32,
  wakes: u32,
  span: u32,
}

var<storage, read> forceFields: array<ForceField>;

// The acceleration that a field gives a dynamic body, with z = 1; or all zeros if it does not reach it.
fn pullOf(field: ForceField, pose: Pose, categories: u32) -> vec3f {
  let toward = -centerFrom(field.cell, field.offset, pose);
  let gap = length(toward);
  if (categories & field.mask) == 0 || gap >= field.radius { return vec3f(); }
  if field.span != 0 || gap == 0.0 { return vec3f(0.0, 0.0, f32(field.span != 0)); }
  var share = 1.0;
  if field.falloff == FALLOFF_LINEAR { share = 1.0 - gap / field.radius; }
  if field.falloff == FALLOFF_INVERSE_SQUARE { share = min(1.0, plan.unit * plan.unit / (gap * gap)); }
  return vec3f(share * (field.strength * toward - field.swirl * perpendicular(toward)) / gap, 1.0);
}
