const QUARTER_TURN = 1.5707963267948966;

// The rotation by an angle, to f32 precision. The built-in sin and cos may be off by 5e-4.
fn rotationOf(angle: f32) -> vec2f {
  let quarters = round(angle / QUARTER_TURN);
  let x = angle - quarters * QUARTER_TURN;
  let square = x * x;
  // Taylor series in Horner form, for |x| <= π/4.
  let c = 1.0 - square / 2.0 * (1.0 - square / 12.0 * (1.0 - square / 30.0 * (1.0 - square / 56.0)));
  let s = x * (1.0 - square / 6.0 * (1.0 - square / 20.0 * (1.0 - square / 42.0 * (1.0 - square / 72.0))));
  let quadrant = i32(quarters);
  let turned = select(vec2f(c, s), vec2f(-s, c), (quadrant & 1) != 0);
  return select(turned, -turned, (quadrant & 2) != 0);
}

// The angle of a unit vector, from -π to π. WGSL promises nothing of the built-in atan2 where x is 0, and Metal's has been
// off by π there. So a ratio gives a guess within 0.005 rad, and the sine of what is left mends that to 2e-8.
fn angleOf(rotation: vec2f) -> f32 {
  let size = abs(rotation);
  let slope = min(size.x, size.y) / max(size.x, size.y);
  var guess = slope / (1.0 + 0.28 * slope * slope);
  if size.y > size.x { guess = QUARTER_TURN - guess; }
  if rotation.x < 0.0 { guess = 2.0 * QUARTER_TURN - guess; }
  if rotation.y < 0.0 { guess = -guess; }
  let guessed = rotationOf(guess);
  return guess + (guessed.x * rotation.y - guessed.y * rotation.x);
}
