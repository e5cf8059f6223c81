// The impulses that one contact carries from the last step, and the projection of its overlap.

#import "../math/vec2.wgsl"
#import "./project.wgsl"

// Returns false for a contact that has nothing to do.
fn warm(hand: InHand, sides: ptr<function, Sides>) -> bool {
  let carried = hand.impulses;
  let acts = any((carried.normal != vec2f()) | (separationsOf(hand.constraint, *sides) < vec2f(-SLOP * plan.unit)));
  if acts {
    let constraint = wholeConstraintOf(hand);
    projectOverlap(constraint, carried.normal, sides);
    applyImpulse(sides, constraint.normal, constraint.armsA.x, constraint.armsB.x, carried.normal.x);
    applyImpulse(sides, constraint.normal, constraint.armsA.y, constraint.armsB.y, carried.normal.y);
    applyImpulse(sides, perpendicular(constraint.normal), constraint.tangentArmA, constraint.tangentArmB, carried.tangent);
    applyTwist(sides, carried.rolling);
  }
  return acts;
}
