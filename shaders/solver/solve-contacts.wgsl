// The normal, rolling and friction impulses of one contact; the CPU twin gives the equations.

#import "../math/vec2.wgsl"
#import "./iteration.wgsl"

var<storage, read_write> coldData: array<ColdData>;

fn areClosed(gaps: vec2f, totals: vec2f) -> vec2<bool> {
  return gaps <= select(vec2f(), vec2f(SLOP * plan.unit), totals > vec2f());
}

// Of the contact that `solvePoints` last solved: how much each point's impulse falls as the other's rises.
var<private> couplings: vec2f;

// The two normal impulses, before they overshoot. `totals` are theirs so far in this step.
fn solvePoints(constraint: Constraint, sides: Sides, rowMasses: vec2f, former: vec2f, totals: vec2f, useBias: bool) -> vec2f {
  let gaps = separationsOf(constraint, sides);
  let borne = former.x + former.y;
  let shock = borne - constraint.shockLevel;
  let room = SHOCK_DEPTH * min(abs(constraint.tangentArmA), abs(constraint.tangentArmB)) + min(gaps.x, gaps.y);
  let kept = 1.0 - select(0.0, SHOCK_YIELD * saturate(room / (FADE_DEPTH * plan.unit)) * shock / borne, useBias && shock > 0.0);

  // A point that is absent, or waits for the next step, has no mass and so gets no impulse.
  let isClosed = areClosed(gaps, totals);
  let masses = select(vec2f(), rowMasses, vec2(useBias) | isClosed | (former > vec2f()));
  let least = select(vec2f(), -totals, isClosed & vec2((constraint.bodyB & SKIMS) == 0));
  var springs = vec2f();
  if useBias {
    let softness = softnessOf(sides);
    let isFace = rowMasses.y > 0.0 && min(sides.responseA.x, sides.responseB.x) > 0.0;
    let give = (1.0 - softness.massScale) / select(1.0, FACE_STIFFNESS, isFace);
    let pushes = -softness.massScale * softness.biasRate * masses * gaps - give * former;
    springs = min(min(pushes, GIVE_FACTOR * pushes), MAX_SPRING_SPEED * plan.unit * masses);
  }
  let speeds = pointSpeeds(constraint.normal, constraint.armsA, constraint.armsB, sides.velocityA, sides.velocityB);
  couplings = masses * (sides.responseA.x + sides.responseB.x
    + sides.responseA.z * constraint.armsA.x * constraint.armsA.y + sides.responseB.z * constraint.armsB.x * constraint.armsB.y);
  let pivot = 1.0 - couplings.x * couplings.y;
  let crossed = select(0.0, 1.0 - kept, pivot < NARROW_DETERMINANT) * couplings * former.yx;
  let alone = kept * former + select(-masses * gaps / plan.substep, springs, isClosed) - masses * speeds - crossed;

  let changes = alone - former;
  let guessed = max((changes.x - couplings.x * changes.y) / max(pivot, MIN_BLOCK_DETERMINANT), least.x - former.x);
  let impulse2 = max(alone.y - couplings.y * select(0.0, guessed, pivot > MIN_BLOCK_DETERMINANT), least.y);
  return vec2f(max(alone.x - couplings.x * (impulse2 - former.y), least.x), impulse2);
}

// Returns the new impulse against rolling.
fn resistRolling(former: f32, most: f32, sides: ptr<function, Sides>) -> f32 {
  let response = (*sides).responseA.z + (*sides).responseB.z;
  let impulse = select(clamp(former - ((*sides).velocityB.z - (*sides).velocityA.z) / response, -most, most), former, response == 0.0);
  applyTwist(sides, impulse - former);
  return impulse;
}

fn act(constraintIndex: u32, constraint: Constraint, former: Impulses, sides: ptr<function, Sides>, useBias: bool) {
  let normal = constraint.normal;
  let masses = massesOf(constraint, *sides);
  var pushes = solvePoints(constraint, *sides, masses, former.normal, former.totals, useBias);

  let borne = former.normal.x + former.normal.y;
  if (constraint.bodyA & IS_AHEAD) != 0 && all(former.totals <= vec2f()) && borne == 0.0 && pushes.x + pushes.y > 0.0 {
    let speeds = pointSpeeds(normal, constraint.armsA, constraint.armsB, (*sides).velocityA, (*sides).velocityB);
    coldData[constraintIndex].approaches = select(vec2f(), -speeds, masses > vec2f());
  }

  let turningA = (*sides).responseA.z * constraint.tangentArmA;
  let turningB = (*sides).responseB.z * constraint.tangentArmB;
  let response = (*sides).responseA.x + (*sides).responseB.x + turningA * constraint.tangentArmA + turningB * constraint.tangentArmB;
  let rocks = (turningA + turningB) * (turningA + turningB) > ROCKING_SHARE * response * ((*sides).responseA.z + (*sides).responseB.z);

  let mostSteady = select(constraint.shockLevel, masses.x * SLOP * plan.unit / plan.substep, useBias);
  let steady = max(0.0, min(min(borne, pushes.x + pushes.y), mostSteady));
  let determinant = 1.0 - couplings.x * couplings.y;
  if steady > 0.0 {
    var changes = pushes - former.normal;
    let share = steady / max(steady, abs(changes.x) + abs(changes.y));
    let overshoot = share * select(LOADING_OVERSHOOT, UNLOADING_OVERSHOOT, pushes.x + pushes.y < borne);
    if determinant < NARROW_DETERMINANT && all(pushes != vec2f()) {
      let isPressed = any(separationsOf(constraint, *sides) < vec2f(-PRESSED_DEPTH * plan.unit));
      changes = vec2f(select(0.0, (changes.x + changes.y) / 2.0, isPressed && !rocks));
    }
    pushes += max(overshoot * changes, -max(pushes, vec2f()));
  }
  applyImpulse(sides, normal, constraint.armsA.x, constraint.armsB.x, pushes.x - former.normal.x);
  applyImpulse(sides, normal, constraint.armsA.y, constraint.armsB.y, pushes.y - former.normal.y);
  let load = max(pushes.x + pushes.y, 0.0);
  var rolling = 0.0;
  if constraint.rollingArm > 0.0 { rolling = resistRolling(former.rolling, constraint.rollingArm * load, sides); }

  let tangent = perpendicular(normal);
  let slide = constraint.surfaceSpeed + speedAlong(*sides, tangent, constraint.tangentArmA, constraint.tangentArmB);
  let stopping = -slide / response;
  let grip = constraint.friction * load;
  var tangentImpulse = clamp(former.tangent + stopping + LOADING_OVERSHOOT * clamp(stopping, -steady, steady), -grip, grip);
  if rocks && all(pushes > vec2f()) && determinant > MIN_BLOCK_DETERMINANT {
    let tilts = turningA * constraint.armsA + turningB * constraint.armsB;
    let answers = (masses * tilts - couplings * (masses * tilts).yx) / determinant;
    let pivot = 1.0 - dot(tilts, answers) / response;
    let holding = stopping / max(pivot, MIN_BLOCK_DETERMINANT);
    let reliefs = answers * holding;
    if pivot > MIN_BLOCK_DETERMINANT && all(reliefs < pushes) && abs(former.tangent + holding) <= grip {
      tangentImpulse = former.tangent + holding;
      pushes -= reliefs;
      applyImpulse(sides, normal, constraint.armsA.x, constraint.armsB.x, -reliefs.x);
      applyImpulse(sides, normal, constraint.armsA.y, constraint.armsB.y, -reliefs.y);
    }
  }
  applyImpulse(sides, tangent, constraint.tangentArmA, constraint.tangentArmB, tangentImpulse - former.tangent);

  let totals = max(former.totals + pushes, vec2f());
  if (constraint.bodyB & TALLIED) != 0 {
    coldData[constraintIndex].totals = vec3f(totals, coldData[constraintIndex].totals.z + tangentImpulse);
  }
  var kept = Impulses(pushes, tangentImpulse, rolling, totals);
  if !useBias {
    // The next step starts with no pull, and only part of a shock.
    let loads = max(pushes, vec2f());
    let shock = loads.x + loads.y - constraint.shockLevel;
    let share = 1.0 - select(0.0, SHOCK_CUT * shock / (loads.x + loads.y), shock > 0.0);
    kept = Impulses(share * loads, share * tangentImpulse, share * rolling, totals);
  }
  impulses[constraintIndex] = kept;
}

// Returns false, and writes nothing, for a contact that bears nothing and stays open. A third of a pile's do.
fn solve(hand: InHand, sides: ptr<function, Sides>, useBias: bool) -> bool {
  let constraint = hand.constraint;
  let gaps = separationsOf(constraint, *sides);
  let speeds = pointSpeeds(constraint.normal, constraint.armsA, constraint.armsB, (*sides).velocityA, (*sides).velocityB);
  let acts = any((hand.impulses.normal != vec2f()) | areClosed(gaps, hand.impulses.totals) | (gaps / plan.substep + speeds < vec2f()));
  if acts { act(hand.index, wholeConstraintOf(hand), hand.impulses, sides, useBias); }
  return acts;
}
