// One thread per pair: wakes a sleeper that an awake body touches or is about to, or that an edit has put
// inside something. Writes only wake flags.

#import "../../common/each-pair.wgsl"
#import "../../common/shrink.wgsl"
#import "../../narrow-phase/look-ahead.wgsl"
#import "./disturbed.wgsl"

var<storage, read> pairs: array<Pair>;
var<storage, read> poses: array<Pose>;

fn wake(index: u32, bodies: vec2u, islands: vec2u, isStruck: bool) {
  let a = pairs[index].colliderA;
  let b = pairs[index].colliderB;
  if isStruck || isDisturbed(a, bodies.x) || isDisturbed(b, bodies.y) {
    let collision = collisionOf(vec2u(a, b), colliders[a], poses[bodies.x], colliders[b], poses[bodies.y], isStruck);
    if collision.isFound && (isStruck || deepestOf(collision.manifold) < -SLOP * unitOf(pairs[index].flags)) { setWakeFlags(islands); }
  }
}

fn run(index: u32) {
  let bodies = vec2u(pairs[index].bodyA, pairs[index].bodyB);
  let islands = vec2u(activities[bodies.x].island, activities[bodies.y].island);
  let isStruck = any(islands == vec2u(AWAKE));
  if any(islands < vec2u(GONE)) && (isStruck || plan.hasEdits != 0) && (pairs[index].flags & (SENSES | JOINT_FILTERED)) == 0 {
    wake(index, bodies, islands, isStruck);
  }
}
