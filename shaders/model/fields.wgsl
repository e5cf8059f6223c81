// The model's tables as they lie on the device. The CPU twin describes each field.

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
  bodyType: u32,
}

struct Collider {
  body: u32,
  firstVertex: u32,
  vertexCount: u32,
  radius: f32,
  friction: f32,
  restitution: f32,
  renewedAt: u32,
  rank: u32,
  margin: f32,
  isDynamic: u32,
  category: u32,
  mask: u32,
  group: i32,
}

struct Vertex {
  point: vec2f,
  normal: vec2f,
}

// From one origin to another. It is as precise as their distance allows, wherever they are.
fn displacement(start: Pose, end: Pose) -> vec2f {
  return vec2f(end.cell - start.cell) + (end.offset - start.offset);
}

// The public form of a pose: x, y, cos, sin.
fn transformOf(pose: Pose) -> vec4f {
  return vec4f(vec2f(pose.cell) + pose.offset, pose.rotation);
}
