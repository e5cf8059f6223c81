// One thread per due leaf: like fit-leaves, but with a box around its collider's path in this step.
// `argument` is COMING_PATHS or one of the others. Writes only its own node.

#import "../broad-phase/tree/fitting.wgsl"
#import "../common/each-due-leaf.wgsl"
#import "../common/shrink.wgsl"
#import "../model/body-states.wgsl"
#import "../solver/detours.wgsl"
#import "./path.wgsl"

var<storage, read> bounds: array<Bounds>;

// How far a collider may be from its path: as it goes on, or at the turns that it took, m.
fn strayOf(collider: Collider) -> f32 {
  let motion = motions[collider.body];
  var stray = 0.0;
  if argument == PAST_PATHS {
    for (var i = 0u; i < turnCountOf(collider.body); i++) {
      stray = max(stray, distance(detours[collider.body].turns[i].deltaPosition.xy, motion.deltaPosition.xy));
    }
  } else if (collider.flags & HAS_SIBLINGS) == 0 {
    stray = length(motion.velocity.xy) * bitcast<f32>(atomicLoad(&bodyStates[collider.body].timeLeft)) / plan.stepRate;
  }
  return stray;
}

fn runOnLeaf(leaf: u32, slot: u32) {
  if argument != KINEMATIC_PATHS || (nodes[leaf].flags & ON_KINEMATIC_BODY) != 0 { sweep(leaf, slot); }
}

fn sweep(leaf: u32, slot: u32) {
  var box = bounds[slot].box;
  var flags = nodes[leaf].flags & ~u32(MOVES);
  if isMoving(slot) {
    let frame = poses[colliders[slot].body];
    let path = pathOf(slot, frame, select(1.0, -1.0, argument == PAST_PATHS));
    box = sweptBox(path, frame, colliders[path.slot].outerRadius + colliders[path.slot].radius + SLOP * unitOf(colliders[path.slot].flags) + strayOf(colliders[path.slot]));
    flags |= MOVES | IS_DUE;
  }
  nodes[leaf].box = box;
  nodes[leaf].flags = flags;
}
