// One thread. With `argument` 0 it divides the step, in the plan that the other kernels see as a uniform. With 1 it
// sets the next step's pace, and clears the counts.
// Twin: particles/pace.ts

#import "../common/each.wgsl"
#import "./plan.wgsl"

var<storage, read_write> fluid: FluidPlan;

fn divideStep() {
  let pace = min(max(pacing.pace, fluid.leastPace), fluid.maxPace);
  pacing.pace = pace;
  let substeps = clamp(u32(max(ceil(fluid.span * pace - SUBSTEP_SLACK), 1.0)), 1, fluid.substeps);
  let share = min(fluid.span / f32(substeps), 1.0);
  let filled = min(pace * share, 1.0);
  fluid.substeps = substeps;
  fluid.substep = fluid.dt / f32(substeps);
  fluid.firmness = filled * filled;
  fluid.relaxation = RELAXATION * share / pace;
  fluid.creepRate = CREEP_RATE * share;
  fluid.pressureStrength *= share * share;
  fluid.springStrength *= share * share;
  fluid.elasticStrength *= share * share;
  fluid.powderStrength *= share * share;
  fluid.tensileStrength *= share * share;
  fluid.repulsiveStrength *= share * share;
  fluid.ejectionStrength *= share;
  fluid.viscousStrength *= share;
  fluid.colorMixingStrength *= share;
}

fn adjustPace() {
  let pace = pacing.pace;
  let rise = PACE_RISE * min(pace, 2.0) * saturate((f32(atomicExchange(&pacing.high, 0u)) / fluid.allowance - 1.0) / 8.0);
  let fall = PACE_FALL / (pace * pace) * max(1.0 - f32(atomicExchange(&pacing.raised, 0u)) / fluid.allowance, 0.0);
  pacing.pace = clamp(pace * (1.0 + fluid.span * (rise - fall)), 1.0, fluid.maxPace);
}

fn itemCount() -> u32 {
  return 1;
}

fn run(item: u32) {
  if argument == 0 { divideStep(); } else { adjustPace(); }
}
