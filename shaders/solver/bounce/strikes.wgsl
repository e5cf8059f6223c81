// What the kernels of a bounce share; see the CPU twin. An entry is a candidate's index, times two, plus a side.

#import "../collision.wgsl"
#import "../motions.wgsl"

// A candidate's flags. The first two say which of its bodies can yield, and the bits from ONE_WAIT up count its waits.
const YIELDS_A = 1u;
const YIELDS_B = 2u;
const STRIKES = 4u;
const ONE_WAIT = 8u;

struct Candidate {
  approaches: vec2f,
  restitution: f32,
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

fn rowMassesOf(constraint: StoredConstraint, a: Motion, b: Motion) -> vec2f {
  let armsA = armsOn(constraint, 0).xy;
  let armsB = armsOn(constraint, 1).xy;
  return 1.0 / (a.inverseMass + b.inverseMass + a.inverseInertia * armsA * armsA + b.inverseInertia * armsB * armsB);
}

fn normalOf(constraint: StoredConstraint) -> vec2f {
  return bitcast<vec2f>(constraint.bodiesAndNormal.zw);
}

// How the rows of one candidate stand now. An absent point lies far apart.
struct Gauge {
  gaps: vec2f,
  speeds: vec3f,
  masses: vec2f,
}

// Between the substeps a body's true velocity is its free one.
fn gaugeOf(constraint: StoredConstraint, usesFree: bool) -> Gauge {
  let bodies = constraint.bodiesAndNormal.xy & vec2u(SLOT_MASK);
  let a = motionOf(bodies.x);
  let b = motionOf(bodies.y);
  let velocityA = select(a.velocity, freeVelocities[bodies.x].xyz, usesFree && a.inverseMass != 0.0);
  let velocityB = select(b.velocity, freeVelocities[bodies.y].xyz, usesFree && b.inverseMass != 0.0);
  let armsA = armsOn(constraint, 0);
  let armsB = armsOn(constraint, 1);
  let moved = rowSpeeds(normalOf(constraint), armsA, armsB, a.deltaPosition, b.deltaPosition).xy;
  let isPresent = vec2(true, (constraint.bodiesAndNormal.x & TWO_POINTS) != 0);
  return Gauge(
    select(vec2f(MAX_MAGNITUDE), vec2f(constraint.first.z, constraint.second.z) + moved, isPresent),
    rowSpeeds(normalOf(constraint), armsA, armsB, velocityA, velocityB) + vec3f(0.0, 0.0, constraint.second.w),
    rowMassesOf(constraint, a, b),
  );
}
