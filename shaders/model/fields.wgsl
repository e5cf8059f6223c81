// The model's tables as they lie on the device. The CPU twin describes each field.

#import "../math/vec2.wgsl"

// A body's origin is `cell + offset`, with the offset under half a unit. A lone f32 would no longer
// register 1 cm/s at 5 km from the world's origin.
struct Pose {
  cell: vec2i,
  offset: vec2f,
  rotation: vec2f,
  center: vec2f,
}

struct BodyProperties {
  inverseMass: f32,
  inverseInertia: f32,
  linearDamping: f32,
  angularDamping: f32,
  gravityScale: f32,
  timeScale: f32,
  categories: u32,
  reach: f32,
  sleepThreshold: f32,
  bodyType: u32,
  allowSleep: u32,
  enabled: u32,
  reports: u32,
  // Its low 32 bits.
  id: u32,
}

// Read back with poses and velocities. See `Activity` in the CPU engine for islands.
struct Activity {
  deltaPosition: vec3f,
  island: u32,
}

// Most passes need only the first 32 bytes, which hold its outline. The next 32 hold what else a contact needs.
struct Collider {
  body: u32,
  firstVertex: u32,
  vertexCount: u32,
  radius: f32,
  flags: u32,
  outerRadius: f32,
  centroid: vec2f,
  // The shift and turn of its course in this step, which the device writes; see course.wgsl.
  course: vec3f,
  friction: f32,
  staticFriction: f32,
  restitution: f32,
  surfaceSpeed: f32,
  rollingResistance: f32,
  rank: u32,
  category: u32,
  mask: u32,
  group: i32,
  space: u32,
  size: f32,
  innerRadius: f32,
  editedAt: u32,
  oneWay: vec2f,
  renewedAt: u32,
  dropsAt: u32,
  fixture: u32,
  copyOffset: u32,
  // The low 32 bits of its fixture's id. These two settle a tie between a ray's hits.
  id: u32,
  childIndex: u32,
}

// A further flag of a collider on the device: its course is not zero.
const HAS_COURSE = 0x20000u;

struct Vertex {
  point: vec2f,
  normal: vec2f,
}

// From one origin to another. It is as precise as their distance allows, wherever they are.
fn displacement(start: Pose, end: Pose) -> vec2f {
  return vec2f(end.cell - start.cell) + (end.offset - start.offset);
}

// From a point of the world to a body's centre of mass.
fn centerFrom(cell: vec2i, offset: vec2f, pose: Pose) -> vec2f {
  return vec2f(pose.cell - cell) + (pose.offset - offset) + rotate(pose.rotation, pose.center);
}

fn shifted(pose: Pose, shift: vec2f) -> Pose {
  let offset = pose.offset + shift;
  let cells = round(offset);
  return Pose(pose.cell + vec2i(cells), offset - cells, pose.rotation, pose.center);
}

// The public form of a pose: x, y, cos, sin.
fn transformOf(pose: Pose) -> vec4f {
  return vec4f(vec2f(pose.cell) + pose.offset, pose.rotation);
}
