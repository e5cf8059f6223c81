// The impulses that one contact carries from the last step.

#import "../math/vec2.wgsl"
#import "./iteration.wgsl"

fn takesPart(constraintIndex: u32) -> bool {
  return any(impulses[constraintIndex].xyz != vec3f());
}

fn solve(constraintIndex: u32, constraint: Constraint, sides: ptr<function, Sides>) {
  let carried = impulsesAt(constraintIndex);
  applyImpulse(sides, constraint.normal, constraint.armsA.x, constraint.armsB.x, carried.normal.x);
  applyImpulse(sides, constraint.normal, constraint.armsA.y, constraint.armsB.y, carried.normal.y);
  applyImpulse(sides, perpendicular(constraint.normal), constraint.tangentArmA, constraint.tangentArmB, carried.tangent);
}
