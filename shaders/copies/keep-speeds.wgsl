// One thread per speed: copies its own from a program's buffer. It runs while the world is halted too, since a replay
// needs the speeds as they were at the call.
// No twin: only a GPU world takes buffers.

var<storage, read> givenSpeeds: array<u32>;
var<storage, read_write> keptSpeeds: array<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let count = arrayLength(&keptSpeeds);
  // See "Portable WGSL" in docs/development.md.
  if thread.x < count {
    for (var item = thread.x; item < count; item += groups.x * WORKGROUP_SIZE) { keptSpeeds[item] = givenSpeeds[item]; }
  }
}
