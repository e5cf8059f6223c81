// One thread per counter of a kernel that is about to run: clears its own.
// Twin: kernels/kernel.ts

#import "../common/each.wgsl"
#import "./bindings.wgsl"

fn itemCount() -> u32 {
  return kernelTallies.counterCount;
}

fn run(counter: u32) {
  atomicStore(&kernelTallies.items[counter], 0);
}
