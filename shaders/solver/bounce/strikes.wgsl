// What the kernels of a bounce share; see the CPU twin. An entry is a candidate's index, times two, plus a side.

#import "../collision.wgsl"
#import "../constraints.wgsl"
#import "../drives.wgsl"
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
var<storage, read_write> coldData: array<ColdData>;

// The arms of a constraint's three rows on each of its bodies.
fn armsOnA(c: Constraint) -> vec3f {
  return vec3f(c.row1.armA, c.row2.armA, c.tangentRow.armA);
}

fn armsOnB(c: Constraint) -> vec3f {
  return vec3f(c.row1.armB, c.row2.armB, c.tangentRow.armB);
}

fn rowMassesOf(constraint: Constraint, a: Motion, b: Motion) -> vec2f {
  let armsA = armsOnA(constraint).xy;
  let armsB = armsOnB(constraint).xy;
  return 1.0 / (a.inverseMass + b.inverseMass + a.inverseInertia * armsA * armsA + b.inverseInertia * armsB * armsB);
}

// How the rows of one candidate stand now. An absent point lies far apart.
struct Gauge {
  gaps: vec2f,
  speeds: vec3f,
  masses: vec2f,
}

// Between the substeps a body's true velocity is its free one.
fn gaugeOf(constraint: Constraint, bodies: vec2u, usesFree: bool) -> Gauge {
  let a = motionOf(bodies.x);
  let b = motionOf(bodies.y);
  let velocityA = select(a.velocity, freeVelocityOf(bodies.x), usesFree && a.inverseMass != 0.0);
  let velocityB = select(b.velocity, freeVelocityOf(bodies.y), usesFree && b.inverseMass != 0.0);
  let armsA = armsOnA(constraint);
  let armsB = armsOnB(constraint);
  let moved = rowSpeeds(constraint.normal, armsA, armsB, a.deltaPosition, b.deltaPosition).xy;
  return Gauge(
    select(vec2f(MAX_MAGNITUDE), vec2f(constraint.row1.separation, constraint.row2.separation) + moved, vec2(true, constraint.row2.mass != 0.0)),
    rowSpeeds(constraint.normal, armsA, armsB, velocityA, velocityB) + vec3f(0.0, 0.0, constraint.surfaceSpeed),
    rowMassesOf(constraint, a, b),
  );
}
