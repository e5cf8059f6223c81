// The normal and friction impulses of one contact; the CPU twin gives the equations.
// The kernel defines USE_BIAS.

#import "../math/vec2.wgsl"
#import "./iteration.wgsl"

fn takesPart(constraintIndex: u32) -> bool {
  return true;
}

fn solve(constraintIndex: u32, constraint: Constraint, sides: ptr<function, Sides>) {
  let former = impulsesAt(constraintIndex);
  let normal = constraint.normal;
  let separations = separationsOf(constraint, *sides);
  let isApart = separations > vec2f();
  var biases = select(vec2f(), separations / plan.substep, isApart);
  var scales = vec2f(1.0);
  if USE_BIAS {
    let isAnchored = (*sides).responseA.x == 0.0 || (*sides).responseB.x == 0.0;
    let biasRate = select(plan.softness.biasRate, plan.anchoredSoftness.biasRate, isAnchored);
    let massScale = select(plan.softness.massScale, plan.anchoredSoftness.massScale, isAnchored);
    biases = select(max(biasRate * separations, vec2f(-MAX_PUSH_SPEED * plan.unit)), biases, isApart);
    scales = select(vec2f(massScale), scales, isApart);
  }

  // An absent point has no mass and no impulse, so it gets none.
  let armsA = constraint.armsA;
  let armsB = constraint.armsB;
  let speeds = vec2f(speedAlong(*sides, normal, armsA.x, armsB.x), speedAlong(*sides, normal, armsA.y, armsB.y));
  let alone = scales * (former.normal - constraint.masses * (speeds + biases));
  let responses = (*sides).responseA.x + (*sides).responseB.x;
  let couplings = scales * constraint.masses
    * (responses + (*sides).responseA.z * armsA.x * armsA.y + (*sides).responseB.z * armsB.x * armsB.y);
  let pivot = 1.0 - couplings.x * couplings.y;
  let changes = alone - former.normal;
  let guessed = max((changes.x - couplings.x * changes.y) / max(pivot, MIN_BLOCK_DETERMINANT), -former.normal.x);
  let impulse2 = max(alone.y - couplings.y * select(0.0, guessed, pivot > MIN_BLOCK_DETERMINANT), 0.0);
  let impulse1 = max(alone.x - couplings.x * (impulse2 - former.normal.y), 0.0);
  applyImpulse(sides, normal, armsA.x, armsB.x, impulse1 - former.normal.x);
  applyImpulse(sides, normal, armsA.y, armsB.y, impulse2 - former.normal.y);

  let tangent = perpendicular(normal);
  let slide = constraint.surfaceSpeed + speedAlong(*sides, tangent, constraint.tangentArmA, constraint.tangentArmB);
  let grip = constraint.friction * (impulse1 + impulse2);
  let tangentResponse = responses
    + (*sides).responseA.z * constraint.tangentArmA * constraint.tangentArmA
    + (*sides).responseB.z * constraint.tangentArmB * constraint.tangentArmB;
  let tangentImpulse = clamp(former.tangent - slide / tangentResponse, -grip, grip);
  applyImpulse(sides, tangent, constraint.tangentArmA, constraint.tangentArmB, tangentImpulse - former.tangent);

  let total = former.total + select(impulse1 + impulse2, 0.0, USE_BIAS);
  impulses[constraintIndex] = vec4f(impulse1, impulse2, tangentImpulse, total);
  if !USE_BIAS && (constraint.bodyB & TALLIED) != 0 { coldData[constraintIndex].totals += vec3f(impulse1, impulse2, tangentImpulse); }
}
