// Goes after a program's WGSL, in one module. Only the names that the manual gives lack the prefix. The host declares the
// buffers, `scree_Body` and `scree_bodyAt`, and the functions that count and add.

#import "../records.wgsl"

struct scree_Run {
  dt: f32,
  step: u32,
  tick: u32,
  stamp: u32,
  mask: u32,
  seed: u32,
  // The flags of which a body needs one.
  wanted: u32,
  allowsSleep: u32,
}

struct scree_Time {
  dt: f32,
  step: u32,
}

var<private> time: scree_Time;
var<private> scree_seed: u32;

// See the CPU twin, in model/kernel.ts.
fn scree_scramble(value: u32) -> u32 {
  let state = value * 747796405u + 2891336453u;
  let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
  return (word >> 22u) ^ word;
}

fn random() -> f32 {
  scree_seed = scree_scramble(scree_seed);
  return f32(scree_seed >> 8u) / 16777216.0;
}

// It goes by the bits, since a compiler may assume that no float is infinite or NaN.
fn scree_isWithin(values: vec3f, most: f32) -> bool {
  return all((bitcast<vec3u>(values) & vec3u(0x7fffffffu)) <= vec3u(bitcast<u32>(most)));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn scree_main(@builtin(global_invocation_id) scree_thread: vec3u, @builtin(num_workgroups) scree_groups: vec3u) {
  time = scree_Time(scree_run.dt, scree_run.step);
  let count = scree_itemCount();
  for (var item = scree_thread.x; item < count; item += scree_groups.x * WORKGROUP_SIZE) { scree_runOn(item); }
}
