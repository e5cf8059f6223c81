// One thread per listed pair, before the manifolds: notes on its bodies if it was passing in the last step, by atomic maxima.
// Twin: narrow-phase/one-way.ts

#import "../common/each-pair.wgsl"
#import "../model/body-states.wgsl"

var<storage, read> pairs: array<Pair>;

fn runOnPair(index: u32) {
  let flags = pairs[index].flags;
  if (flags & PASSING) != 0 {
    let stamp = 2 * plan.tick + u32((flags & DROPPING) != 0);
    atomicMax(&bodyStates[pairs[index].bodyA].beganAt, stamp);
    atomicMax(&bodyStates[pairs[index].bodyB].beganAt, stamp);
  }
}
