// The frame of a kernel with one thread per contact of colour `argument`. The kernel defines `solveContact`.

#import "../common/each.wgsl"

fn itemCount() -> u32 {
  return status.colors[argument].count;
}

fn run(item: u32) {
  solveContact(status.colors[argument].start + item);
}
