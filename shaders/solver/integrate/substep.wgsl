// One thread per listed body, between two iterations. `argument` is AFTER_WARM_START or one of the others.

#import "../../common/each.wgsl"
#import "./integrate.wgsl"

fn itemCount() -> u32 {
  return dueBodies.count;
}

fn run(item: u32) {
  integrate(item, argument);
}
