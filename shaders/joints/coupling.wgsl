// Two bodies as one joint sees them, and the ways in which a joint can act on them; see the CPU twin.
// The kernel declares `motions`.

#import "../math/trig.wgsl"
#import "../math/vec2.wgsl"
#import "../solver/motions.wgsl"
#import "./fields.wgsl"

const UNBOUNDED = 3e38;

var<storage, read_write> jointRows: array<JointRow>;

struct Coupling {
  velocityA: vec3f,
  velocityB: vec3f,
  responseA: vec3f,
  responseB: vec3f,
  shiftA: vec2f,
  shiftB: vec2f,
  // The geometry now. The gap leads from anchor A to anchor B.
  armA: vec2f,
  armB: vec2f,
  gap: vec2f,
  axis: vec2f,
  angle: f32,
}

// One direction in the two bodies' velocities, and the coordinate that it is the rate of.
struct Row {
  a: vec3f,
  b: vec3f,
  coordinate: f32,
}

// The joint in hand, its bodies, and how a rigid row yields in this phase.
var<private> joint: JointRow;
var<private> now: Coupling;
var<private> rigid: Softness;

fn beginPhase(isBiased: bool) {
  rigid = Softness(0.0, 1.0);
  if isBiased { rigid = plan.jointSoftness; }
}

// Fills `now`, and of `joint` only what no iteration writes.
fn loadGeometry(slot: u32) {
  let row = &jointRows[slot];
  joint.jointType = (*row).jointType;
  joint.bodies = (*row).bodies;
  joint.armA = (*row).armA;
  joint.armB = (*row).armB;
  joint.offset = (*row).offset;
  joint.axis = (*row).axis;
  joint.angle = (*row).angle;
  var a = Motion();
  if joint.bodies.x != NONE { a = motionOf(joint.bodies.x); }
  let b = motionOf(joint.bodies.y);
  let turnA = rotationOf(a.deltaPosition.z);
  let armA = rotate(turnA, joint.armA);
  let armB = rotate(rotationOf(b.deltaPosition.z), joint.armB);
  let gap = joint.offset + (b.deltaPosition.xy - a.deltaPosition.xy) + (armB - armA);
  now = Coupling(
    a.velocity, b.velocity, responseOf(a, 1.0), responseOf(b, 1.0), a.deltaPosition.xy, b.deltaPosition.xy,
    armA, armB, gap, rotate(turnA, joint.axis), joint.angle + (b.deltaPosition.z - a.deltaPosition.z),
  );
}

fn applyToBodies(a: vec3f, b: vec3f) {
  now.velocityA += now.responseA * a;
  now.velocityB += now.responseB * b;
}

fn angleRow() -> Row {
  return Row(vec3f(0.0, 0.0, -1.0), vec3f(0.0, 0.0, 1.0), now.angle);
}

// Anchor B's sliding along a direction that is fixed in A.
fn slideRow(direction: vec2f) -> Row {
  let a = -vec3f(direction, cross2(now.armA + now.gap, direction));
  return Row(a, vec3f(direction, cross2(now.armB, direction)), dot(now.gap, direction));
}

fn responseOfRow(row: Row) -> f32 {
  return dot(now.responseA * row.a, row.a) + dot(now.responseB * row.b, row.b);
}

// Returns the row's new impulse, which stays within `range`, and applies the change.
fn solveRow(row: Row, former: f32, bias: f32, massScale: f32, range: vec2f) -> f32 {
  let response = responseOfRow(row);
  if response <= 0.0 { return 0.0; }
  let speed = dot(row.a, now.velocityA) + dot(row.b, now.velocityB);
  let impulse = clamp(massScale * (former - (speed + bias) / response), range.x, range.y);
  applyToBodies(row.a * (impulse - former), row.b * (impulse - former));
  return impulse;
}

// The impulse at the anchors that changes the gap's speed by `change`, on a spring with this `give`.
fn pointImpulse(change: vec2f, give: f32) -> vec2f {
  let linear = now.responseA.x + now.responseB.x;
  if linear <= 0.0 { return vec2f(); }
  // Over `linear`, so that the determinant of very light or heavy bodies stays in range.
  let inertias = vec2f(now.responseA.z, now.responseB.z) / linear;
  let xs = vec2f(now.armA.x, now.armB.x);
  let ys = vec2f(now.armA.y, now.armB.y);
  let base = 1.0 + give;
  let xx = base + dot(inertias, ys * ys);
  let yy = base + dot(inertias, xs * xs);
  let xy = -dot(inertias, xs * ys);
  // This is xx yy - xy², with no terms that cancel.
  let skew = cross2(now.armA, now.armB);
  let pivot = base * (xx + yy - base) + inertias.x * inertias.y * skew * skew;
  return vec2f(yy * change.x - xy * change.y, xx * change.y - xy * change.x) / (pivot * linear);
}

// Solves the two rows that keep the anchors together as one, for an impulse no larger than `most`.
fn solvePoint(softness: Softness, give: f32, most: f32) {
  let speed = now.velocityB.xy + now.velocityB.z * perpendicular(now.armB)
    - now.velocityA.xy - now.velocityA.z * perpendicular(now.armA);
  let yielded = give * (now.responseA.x + now.responseB.x) * joint.hold;
  var impulse = softness.massScale * (joint.hold - pointImpulse(speed + softness.biasRate * now.gap + yielded, give));
  let size = length(impulse);
  if size > most { impulse *= most / size; }
  let change = impulse - joint.hold;
  joint.hold = impulse;
  applyToBodies(-vec3f(change, cross2(now.armA, change)), vec3f(change, cross2(now.armB, change)));
}
