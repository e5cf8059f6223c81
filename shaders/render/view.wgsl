struct View {
  // Static, kinematic, then the colours that dynamic bodies take in turn.
  palette: array<vec4f, 8>,
  ramp: array<vec4f, 4>,
  jointColor: vec4f,
  lineColors: array<vec4f, LINE_COLOR_COUNT>,
  // The camera's centre, split as a pose is.
  cell: vec2i,
  offset: vec2f,
  // Its y is negative if the y axis points down.
  clipPerMeter: vec2f,
  metersPerPixel: f32,
  // How much of the last step to take back, for interpolation.
  rewind: f32,
  // A value's place along `ramp`, from 0 to 1, is its excess over `heatLow` times `heatPerUnit`. If that is 0, bodies
  // have their own colours.
  heatLow: f32,
  heatPerUnit: f32,
  // Words from one body's value to the next's, and in a value. `heatType` is 0 for f32, 1 for i32 and 2 for u32.
  heatStride: u32,
  heatWidth: u32,
  heatType: u32,
  // The atlas's frames, which are none without sprites; and 1 if each body has its own, or else 0.
  frameCount: u32,
  frameStride: u32,
  colliderCount: u32,
  // A body is dimmed if its island is below this.
  dimLimit: u32,
}

var<uniform> view: View;
