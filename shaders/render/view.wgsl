struct View {
  // Static, kinematic, then the colours that dynamic bodies take in turn.
  palette: array<vec4f, 8>,
  ramp: array<vec4f, 4>,
  jointColor: vec4f,
  lineColors: array<vec4f, LINE_COLOR_COUNT>,
  // The camera's centre, split as a pose is.
  cell: vec2i,
  offset: vec2f,
  clipPerMeter: vec2f,
  metersPerPixel: f32,
  // How much of the last step to take back, for interpolation.
  rewind: f32,
  // One over the speed that gets the last colour of `ramp`, or 0 to colour by body.
  heatPerSpeed: f32,
  // What the colour of a sleeping body is multiplied by.
  sleepShade: f32,
}

var<uniform> view: View;
