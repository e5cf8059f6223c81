// The impulses that one contact carries from the last step, and the projection of its overlap.

#import "../math/vec2.wgsl"
#import "./project.wgsl"

const MOVES_BODIES = true;

fn takesPart(constraintIndex: u32) -> bool {
  return true;
}

fn solve(constraintIndex: u32, constraint: Constraint, sides: ptr<function, Sides>) {
  let carried = impulses[constraintIndex];
  projectOverlap(constraint, carried.normal, sides);
  applyImpulse(sides, constraint.normal, constraint.armsA.x, constraint.armsB.x, carried.normal.x);
  applyImpulse(sides, constraint.normal, constraint.armsA.y, constraint.armsB.y, carried.normal.y);
  applyImpulse(sides, perpendicular(constraint.normal), constraint.tangentArmA, constraint.tangentArmB, carried.tangent);
  applyTwist(sides, carried.rolling);
}
