// One thread per particle: counts it atomically if its pressure is raised, or high.
// Twin: particles/pace.ts

#import "./each-particle.wgsl"

fn run(slot: u32) {
  let flags = particles[slot].flags;
  let load = select(1.0, f32(FIRM_GAIN), (flags & FIRM) != 0) * nears[slot].pressure;
  if flags == 0 || load <= LOW_PRESSURE * fluid.firmness { return; }
  atomicAdd(&pacing.raised, 1u);
  if load > HIGH_PRESSURE * fluid.firmness { atomicAdd(&pacing.high, 1u); }
}
