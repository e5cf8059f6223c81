// The entry point of a kernel with one thread per item. The kernel defines `itemCount` and `run`.
// The loop covers every item whatever the size of the dispatch, so the host need not know the count.

#import "./status.wgsl"

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
  if status.haltedAt != 0 { return; }
  let count = itemCount();
  for (var item = thread.x; item < count; item += groups.x * WORKGROUP_SIZE) {
    run(item);
  }
}
