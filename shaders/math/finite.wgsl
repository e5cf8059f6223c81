// See the CPU twin. It goes by the bits, since a compiler may assume that no float is infinite or NaN.
fn isInRange(values: vec3f) -> bool {
  return all((bitcast<vec3u>(values) & vec3u(0x7fffffff)) <= vec3u(bitcast<u32>(f32(MAX_COORDINATE))));
}
