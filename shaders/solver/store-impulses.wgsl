// One thread per contact, after the solve: hands its impulses back to its own pair, unless they were and are zero.
// Twin: solver/prepare.ts

#import "../common/each-entry.wgsl"
#import "../narrow-phase/carry.wgsl"
#import "./constraints.wgsl"
#import { keepImpulses }

var<storage, read_write> pairs: array<Pair>;

fn runOnContact(item: u32, place: u32) {
  if isSolved(place) {
    let entry = entryAt(place);
    let index = indexAt(place);
    let solved = constraints[index / TILE].impulses[index % TILE];
    var end = vec4f(solved[0], 0.0, solved[1], solved[2]);
    if (entry.flags & HAS_TWO_POINTS) != 0 { end.y = constraints[index / TILE].seconds[index % TILE].w; }
    if plan.startWeight != 0.0 || plan.endWeight != 1.0 {
      var kept = carriedOf(carriedBy(entry));
      keepImpulses(&kept, carriedOf(end), false);
      end = vec4f(kept.normalImpulse1, kept.normalImpulse2, kept.tangentImpulse, kept.rollingImpulse);
    }
    let bears = end.x + end.y > 0.0;
    let bore = (entry.flags & BEARS_LOAD) != 0;
    if bears || bore { pairs[entry.pair].impulses = end; }
    if bears != bore { pairs[entry.pair].flags ^= BEARS_LOAD; }
  }
}
