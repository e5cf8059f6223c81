// What each substep does to a body before any contact: v becomes (v + gain) · kept.
struct Drive {
  gain: vec2f,
  // An angular impulse, N·m·s.
  twist: f32,
  linearKept: f32,
  angularKept: f32,
}
