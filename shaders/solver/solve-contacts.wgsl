// The normal and friction impulses of one contact; the CPU twin gives the equations.
// The kernel defines IS_PUSHING.

#import "../math/vec2.wgsl"
#import "./sweep.wgsl"

fn takesPart(place: u32) -> bool {
  return true;
}

fn solve(place: u32, constraint: Constraint, sides: ptr<function, Sides>) {
  let former = impulses[place];
  let normal = constraint.normal;
  let separations = separationsOf(constraint, *sides);
  let isApart = separations > vec2f();
  var biases = select(vec2f(), separations / plan.substep, isApart);
  var scales = vec2f(1.0);
  if IS_PUSHING {
    let isAnchored = (*sides).responseA.x == 0.0 || (*sides).responseB.x == 0.0;
    let biasRate = select(plan.softness.biasRate, plan.anchoredSoftness.biasRate, isAnchored);
    let massScale = select(plan.softness.massScale, plan.anchoredSoftness.massScale, isAnchored);
    biases = select(max(biasRate * separations, vec2f(-MAX_PUSH_SPEED)), biases, isApart);
    scales = select(vec2f(massScale), scales, isApart);
  }

  // An absent point has no mass and no impulse, so it gets none.
  let speed1 = speedAlong(*sides, normal, constraint.armsA.x, constraint.armsB.x);
  let impulse1 = max(scales.x * (former.normal.x - constraint.masses.x * (speed1 + biases.x)), 0.0);
  applyImpulse(sides, normal, constraint.armsA.x, constraint.armsB.x, impulse1 - former.normal.x);
  let speed2 = speedAlong(*sides, normal, constraint.armsA.y, constraint.armsB.y);
  let impulse2 = max(scales.y * (former.normal.y - constraint.masses.y * (speed2 + biases.y)), 0.0);
  applyImpulse(sides, normal, constraint.armsA.y, constraint.armsB.y, impulse2 - former.normal.y);

  let tangent = perpendicular(normal);
  let slide = speedAlong(*sides, tangent, constraint.tangentArmA, constraint.tangentArmB);
  let grip = constraint.friction * (impulse1 + impulse2);
  let tangentImpulse = clamp(former.tangent - constraint.tangentMass * slide, -grip, grip);
  applyImpulse(sides, tangent, constraint.tangentArmA, constraint.tangentArmB, tangentImpulse - former.tangent);

  let total = former.total + select(impulse1 + impulse2, 0.0, IS_PUSHING);
  impulses[place] = Impulses(vec2f(impulse1, impulse2), tangentImpulse, total);
}
