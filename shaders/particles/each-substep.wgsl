// Runs a kernel for each particle slot, if the step has the substep `argument`.

#import "./fluid.wgsl"

fn itemCount() -> u32 {
  return select(0u, fluid.count, argument < fluid.substeps);
}
