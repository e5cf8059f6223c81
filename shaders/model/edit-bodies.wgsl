// One thread per edit. The thread of a body's first edit applies all of that body's edits in order,
// and the others do nothing, so each body has one writer.

#import "../common/each.wgsl"
#import "../math/vec2.wgsl"
#import "./fields.wgsl"

struct BodyEdit {
  pose: Pose,
  velocity: vec2f,
  spin: f32,
  slot: u32,
  properties: BodyProperties,
  // A set of EDIT_ bits: which of the above to write.
  parts: u32,
  isFirst: u32,
  // The body's next edit, or 0.
  next: u32,
}

struct BodyEdits {
  count: u32,
  items: array<BodyEdit>,
}

var<storage, read> bodyEdits: BodyEdits;
var<storage, read_write> poses: array<Pose>;
var<storage, read_write> velocities: array<vec4f>;
var<storage, read_write> transforms: array<vec4f>;
var<storage, read_write> properties: array<BodyProperties>;

fn itemCount() -> u32 {
  return bodyEdits.count;
}

fn run(first: u32) {
  var edit = bodyEdits.items[first];
  if edit.isFirst == 0 { return; }
  let body = edit.slot;
  var pose = poses[body];
  var velocity = velocities[body].xy;
  var spin = velocities[body].z;
  loop {
    if (edit.parts & EDIT_PROPERTIES) != 0 {
      // The velocity is the centre of mass's. When that moves, the body's material keeps its motion.
      velocity += spin * perpendicular(rotate(pose.rotation, edit.pose.center - pose.center));
      pose.center = edit.pose.center;
      properties[body] = edit.properties;
    }
    if (edit.parts & EDIT_POSITION) != 0 {
      pose.cell = edit.pose.cell;
      pose.offset = edit.pose.offset;
    }
    if (edit.parts & EDIT_ROTATION) != 0 { pose.rotation = edit.pose.rotation; }
    if (edit.parts & EDIT_VELOCITY) != 0 { velocity = edit.velocity; }
    if (edit.parts & EDIT_SPIN) != 0 { spin = edit.spin; }
    if edit.next == 0 { break; }
    edit = bodyEdits.items[edit.next];
  }
  poses[body] = pose;
  transforms[body] = transformOf(pose);
  velocities[body] = vec4f(velocity, spin, 0.0);
}
