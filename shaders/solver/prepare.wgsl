// One thread per pair: turns its contact into a constraint, among those of its colour.
// Writes its own pair and the constraint at its own index, which no other contact has.

#import "../coloring/masks.wgsl"
#import "../common/each-pair.wgsl"
#import "../math/vec2.wgsl"
#import "../narrow-phase/contact.wgsl"
#import "./motions.wgsl"
#import "./overflow.wgsl"

var<storage, read> contacts: array<Contact>;
var<storage, read> blockStarts: array<u32>;
var<storage, read_write> pairs: array<Pair>;
var<storage, read_write> constraints: array<StoredConstraint>;
var<storage, read_write> impulses: array<vec4f>;
var<storage, read_write> coldData: array<ColdData>;

// Every thread reads the same entries in turn. See "Portable WGSL" in docs/development.md.
fn startOf(color: u32) -> u32 {
  var start = 0u;
  for (var i = 0u; i <= OVERFLOW; i++) { start = select(start, status.colors[i].start, i == color); }
  return start;
}

fn run(index: u32) {
  if pairs[index].color >= GHOST || (pairs[index].flags & DORMANT) != 0 { return; }
  let pair = pairs[index];
  let constraintIndex = startOf(pair.color) + blockStarts[blockCounter(index, pair.color)] + pair.constraintIndex;
  pairs[index].constraintIndex = constraintIndex;

  let contact = contacts[index];
  let normal = contact.normal;
  let a = motionOf(pair.bodyA);
  let b = motionOf(pair.bodyB);
  var parts = vec2f(1.0);
  if pair.color == OVERFLOW { parts = vec2f(vec2u(overflowCountOf(pair.bodyA), overflowCountOf(pair.bodyB))); }
  let responseA = responseOf(a, parts.x);
  let responseB = responseOf(b, parts.y);

  // The three rows: the two points' and the tangent's, where r × tangent = r · normal.
  let middle = (contact.anchors.xy + contact.anchors.zw) / 2.0;
  let armsB = vec3f(cross2(contact.anchors.xy, normal), cross2(contact.anchors.zw, normal), dot(middle, normal));
  let armsA = armsB + vec3f(vec2f(cross2(contact.centerOffset, normal)), dot(contact.centerOffset, normal));
  let masses = 1.0 / (responseA.x + responseB.x + responseA.z * armsA * armsA + responseB.z * armsB * armsB);
  let isPresent = unpackFeatures(contact.features) != vec2u(NO_FEATURE);
  let slide = contact.surfaceSpeed + rowSpeed(perpendicular(normal), armsA.z, armsB.z, a.velocity, b.velocity);
  let friction = select(contact.frictions.x, contact.frictions.y, abs(slide) < STICK_SPEED * plan.unit);
  constraints[constraintIndex] = packConstraint(Constraint(
    pair.bodyA, pair.bodyB | select(0u, TALLIED, (pair.flags & REPORTED) != 0 && plan.talliesImpulses != 0), normal,
    armsA.xy, armsB.xy, select(vec2f(), masses.xy, isPresent), contact.separations,
    armsA.z, armsB.z, contact.surfaceSpeed, friction,
  ));
  impulses[constraintIndex] = vec4f(impulsesOf(pair), 0.0);

  let approaches = -vec2f(
    rowSpeed(normal, armsA.x, armsB.x, a.velocity, b.velocity),
    rowSpeed(normal, armsA.y, armsB.y, a.velocity, b.velocity),
  );
  coldData[constraintIndex] = ColdData(contact.anchors, select(vec2f(), approaches, isPresent), contact.features, contact.restitution, vec3f());
}
