// What the kernels of a bounce share; see the CPU twin. An entry is a candidate's index, times two, plus a side.

#import "../../common/step.wgsl"
#import "../collision.wgsl"
#import "../motions.wgsl"

// A candidate's flags. The first two say which of its bodies can yield, and the bits from ONE_WAIT up count its waits.
const YIELDS_A = 1u;
const YIELDS_B = 2u;
const STRIKES = 4u;
const ONE_WAIT = 8u;

struct Candidate {
  // As its constraint had them at the start of the step, m.
  separations: vec2f,
  approaches: vec2f,
  totals: vec3f,
  constraintIndex: u32,
  // The next entry in the lists of A and of B, or NONE.
  next: array<u32, 2>,
  key: u32,
  flags: u32,
}

struct Candidates {
  // They are counted as they are listed. The first round then moves that to `count`.
  listed: atomic<u32>,
  count: u32,
  // The substeps that are over.
  moves: u32,
  items: array<Candidate>,
}

// A body has two lists. A round reads one, and empties the other for the next.
struct StrikeLists {
  // The first entry, plus one.
  heads: array<atomic<u32>, 2>,
  strikeCounts: array<atomic<u32>, 2>,
}

var<storage, read_write> candidates: Candidates;
var<storage, read_write> strikeLists: array<StrikeLists>;
var<storage, read_write> constraints: array<StoredConstraint>;
var<storage, read_write> coldData: array<ColdData>;
var<storage, read_write> freeVelocities: array<vec4f>;

fn bodiesOf(constraintIndex: u32) -> vec2u {
  return constraints[constraintIndex].bodiesAndNormal.xy & vec2u(SLOT_MASK);
}

fn rowMassesOf(constraint: Constraint, a: Motion, b: Motion) -> vec2f {
  let turning = a.inverseInertia * constraint.armsA * constraint.armsA + b.inverseInertia * constraint.armsB * constraint.armsB;
  return 1.0 / (a.inverseMass + b.inverseMass + turning);
}

// How the rows of one candidate stand now. An absent point lies far apart.
struct Gauge {
  gaps: vec2f,
  speeds: vec3f,
  masses: vec2f,
}

// Between the substeps a body's true velocity is its free one.
fn gaugeOf(index: u32, constraint: Constraint, usesFree: bool) -> Gauge {
  let bodies = bodiesOf(candidates.items[index].constraintIndex);
  let a = motionOf(bodies.x);
  let b = motionOf(bodies.y);
  let velocityA = select(a.velocity, freeVelocities[bodies.x].xyz, usesFree && a.inverseMass != 0.0);
  let velocityB = select(b.velocity, freeVelocities[bodies.y].xyz, usesFree && b.inverseMass != 0.0);
  let armsA = vec3f(constraint.armsA, constraint.tangentArmA);
  let armsB = vec3f(constraint.armsB, constraint.tangentArmB);
  let moved = pointSpeeds(constraint.normal, armsA.xy, armsB.xy, a.deltaPosition, b.deltaPosition);
  let isPresent = vec2(true, (constraint.bodyA & TWO_POINTS) != 0);
  return Gauge(
    select(vec2f(MAX_MAGNITUDE), candidates.items[index].separations + moved, isPresent),
    rowSpeeds(constraint.normal, armsA, armsB, velocityA, velocityB) + vec3f(0.0, 0.0, constraint.surfaceSpeed),
    rowMassesOf(constraint, a, b),
  );
}
