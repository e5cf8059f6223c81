// The impulses that one contact carries from the last step.

#import "../math/vec2.wgsl"
#import "./sweep.wgsl"

fn takesPart(place: u32) -> bool {
  return any(impulses[place].xyz != vec3f());
}

fn solve(place: u32, constraint: Constraint, sides: ptr<function, Sides>) {
  let carried = impulsesAt(place);
  applyImpulse(sides, constraint.normal, constraint.armsA.x, constraint.armsB.x, carried.normal.x);
  applyImpulse(sides, constraint.normal, constraint.armsA.y, constraint.armsB.y, carried.normal.y);
  applyImpulse(sides, perpendicular(constraint.normal), constraint.tangentArmA, constraint.tangentArmB, carried.tangent);
}
