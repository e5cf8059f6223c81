// One thread per collider: goes through the pairs that it owned in the last step, and wakes the
// sleepers that touched something now edited or destroyed. Writes only wake flags.

#import "../../common/each-collider.wgsl"
#import "./disturbed.wgsl"

var<storage, read> formerPairs: array<Pair>;
var<storage, read> formerPairRanges: array<PairRange>;

fn run(owner: u32) {
  let range = formerPairRanges[owner];
  for (var i = range.start; i < range.start + range.count; i++) {
    if formerPairs[i].color == APART { continue; }
    let bodies = vec2u(formerPairs[i].bodyA, formerPairs[i].bodyB);
    let islands = vec2u(activities[bodies.x].island, activities[bodies.y].island);
    if any(islands < vec2u(GONE)) && (isDisturbed(formerPairs[i].colliderA, bodies.x) || isDisturbed(owner, bodies.y)) {
      setWakeFlags(islands);
    }
  }
}
