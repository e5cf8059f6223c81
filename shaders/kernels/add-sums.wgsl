// One thread per body: adds its sum number `argument` to its own value of an attribute, and clears that sum.
// Twin: kernels/kernel.ts

#import "../common/each-body.wgsl"
#import "./bindings.wgsl"

fn run(body: u32) {
  let at = kernelTallies.counterCount + body * kernelTallies.sumCount + argument;
  if atomicLoad(&kernelTallies.items[at]) != 0 { attributeWords[body] += u32(atomicExchange(&kernelTallies.items[at], 0)); }
}
