// One thread per listed body, between two iterations. `argument` is AFTER_WARM_START or one of the others.

#import "../../common/each-due.wgsl"
#import "./integrate.wgsl"

fn runOnBody(body: u32) {
  integrate(body, argument);
}
