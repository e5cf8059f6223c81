// Rotations are (cos, sin).

fn cross2(a: vec2f, b: vec2f) -> f32 {
  return a.x * b.y - a.y * b.x;
}

// A quarter turn anticlockwise.
fn perpendicular(v: vec2f) -> vec2f {
  return vec2f(-v.y, v.x);
}

fn rotate(rotation: vec2f, v: vec2f) -> vec2f {
  return vec2f(rotation.x * v.x - rotation.y * v.y, rotation.y * v.x + rotation.x * v.y);
}

fn unrotate(rotation: vec2f, v: vec2f) -> vec2f {
  return vec2f(rotation.x * v.x + rotation.y * v.y, rotation.x * v.y - rotation.y * v.x);
}
