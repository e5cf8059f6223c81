// Moves two bodies out of the overlap that their contact's load does not explain; see the CPU twin.

#import "./iteration.wgsl"

fn projectOverlap(constraint: Constraint, loads: vec2f, sides: ptr<function, Sides>) {
  let depths = -separationsOf(constraint, *sides) - SLOP * plan.unit;
  if any(depths > vec2f()) {
    let masses = massesOf(constraint, *sides);
    let isPresent = masses > vec2f();
    let explained = loads * complianceOf(softnessOf(*sides)) / select(vec2f(1.0), masses, isPresent);
    let excesses = select(vec2f(), clamp(depths - EXPLAINED_DEPTHS * explained, vec2f(), vec2f(plan.maxPush)), isPresent);
    if excesses.x + excesses.y > 0.0 { pushApart(constraint, excesses, sides); }
  }
}

fn pushApart(constraint: Constraint, excesses: vec2f, sides: ptr<function, Sides>) {
  let weights = excesses / (excesses.x + excesses.y);
  let rowA = vec3f(constraint.normal, dot(weights, constraint.armsA));
  let rowB = vec3f(constraint.normal, dot(weights, constraint.armsB));
  let push = dot(weights, excesses) / (dot((*sides).responseA * rowA, rowA) + dot((*sides).responseB * rowB, rowB));
  (*sides).deltaA -= push * (*sides).responseA * rowA;
  (*sides).deltaB += push * (*sides).responseB * rowB;
}
