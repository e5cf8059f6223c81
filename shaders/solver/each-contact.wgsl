// The frame of a kernel with one thread per contact of colour `argument`. It writes its impulses and the motions of its two
// bodies, and no two contacts of a colour share a dynamic body. The kernel defines PHASE.

#import "../common/each.wgsl"
#import "./colored.wgsl"

fn itemCount() -> u32 {
  return status.colors[argument].count;
}

fn run(item: u32) {
  solveContact(status.colors[argument].start + item);
}
