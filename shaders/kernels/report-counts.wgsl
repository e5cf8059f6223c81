// One thread per counter of a kernel: reports what it gained in this step. Only appends, atomically.
// Twin: kernels/kernel.ts

#import "../common/each.wgsl"
#import "../events/append.wgsl"
#import "./bindings.wgsl"

fn itemCount() -> u32 {
  return kernelTallies.counterCount;
}

fn run(counter: u32) {
  var report = bareReport(COUNTED, counter, u32(atomicLoad(&kernelTallies.items[counter])));
  report.source = kernelTallies.source;
  if report.b != 0 { append(report); }
}
