// The entry point of a kernel with one thread per item. The kernel defines `itemCount` and `run`.
// The loop covers every item whatever the size of the dispatch, so the host need not know the count.

#import "./status.wgsl"

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let count = select(0u, itemCount(), status.haltedAt == 0);
  // Some drivers run a loop's body once with all lanes masked off, and skip only an `if`.
  if thread.x < count {
    var item = thread.x;
    loop {
      run(item);
      item += groups.x * WORKGROUP_SIZE;
      if item >= count { break; }
    }
  }
}
