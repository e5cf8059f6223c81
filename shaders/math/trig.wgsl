// The rotation by an angle, to f32 precision. The built-in sin and cos may be off by 5e-4.
fn rotationOf(angle: f32) -> vec2f {
  const QUARTER_TURN = 1.5707963267948966;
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

// The angle of a unit vector. The built-in atan2 gives a guess, and the sine of what is left mends it.
fn angleOf(rotation: vec2f) -> f32 {
  let guess = atan2(rotation.y, rotation.x);
  let guessed = rotationOf(guess);
  return guess + (guessed.x * rotation.y - guessed.y * rotation.x);
}
