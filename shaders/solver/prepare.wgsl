// One thread per contact: turns it into a constraint, among those of its colour.
// Writes its own pair and the constraint at its own index, which no other contact has.

#import "../coloring/bid.wgsl"
#import "../coloring/masks.wgsl"
#import "../common/each.wgsl"
#import "../math/vec2.wgsl"
#import "../narrow-phase/contact-list.wgsl"
#import "../model/fields.wgsl"
#import "./motions.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> contacts: Contacts;
var<storage, read> blockStarts: array<array<u32, 4>>;
var<storage, read_write> pairs: array<Pair>;
var<storage, read_write> constraints: array<StoredConstraint>;
var<storage, read_write> impulses: array<Impulses>;
var<storage, read_write> coldData: array<ColdData>;

// Every thread reads the same entries in turn. See "Portable WGSL" in docs/development.md.
fn startOf(color: u32) -> u32 {
  var start = 0u;
  for (var i = 0u; i <= OVERFLOW; i++) { start = select(start, status.colors[i].start, i == color); }
  return start;
}

// The most torque against rolling, over the normal force, m.
fn rollingArmOf(pair: Pair) -> f32 {
  let a = &colliders[pair.colliderA];
  let b = &colliders[pair.colliderB];
  return max((*a).rollingResistance, (*b).rollingResistance) * max((*a).radius, (*b).radius);
}

fn prepare(item: u32, contact: Contact, pair: Pair) {
  let constraintIndex = startOf(pair.color) + blockStarts[runOf(item, pair.color)][kindOf(pair)] + pair.constraintIndex;
  pairs[contact.pair].constraintIndex = constraintIndex;

  let normal = contact.normal;
  let motionA = motionOf(pair.bodyA);
  let motionB = motionOf(pair.bodyB);
  let a = motionA.velocity;
  let b = motionB.velocity;

  // The three rows: the two points' and the tangent's, where r × tangent = r · normal.
  let middle = (contact.anchor1 + contact.anchor2) / 2.0;
  let armsB = vec3f(armsOf(contact), dot(middle, normal));
  let armsA = armsB + vec3f(vec2f(cross2(contact.centerOffset, normal)), dot(contact.centerOffset, normal));
  let isPresent = unpackFeatures(contact.features) != vec2u(NO_FEATURE);
  let slide = contact.surfaceSpeed + rowSpeed(perpendicular(normal), armsA.z, armsB.z, a, b);
  let friction = select(contact.frictions.x, contact.frictions.y, abs(slide) < STICK_SPEED * plan.unit);
  let carried = impulsesOf(pair);
  let borne = carried.x + carried.y;
  // The patch in which pressed grains meet; see the CPU twin.
  let depth = min(borne * complianceOf(plan.softness) * (motionA.inverseMass + motionB.inverseMass), -contact.separations.x);
  let patchArm = PATCH_SLOPE * min(friction, 1.0) * max(depth - PATCH_DEPTH * plan.unit, 0.0);
  var rollingArm = select(0.0, patchArm, min(motionA.inverseMass, motionB.inverseMass) > 0.0 && !isPresent.y);
  if (pair.flags & RESISTS_ROLLING) != 0 { rollingArm += rollingArmOf(pair); }
  let skims = min(motionA.inverseMass, motionB.inverseMass) == 0.0
    && abs(cross2(normal, b.xy - a.xy)) > max(SKIM_SPEED * plan.unit, -2.0 * dot(normal, b.xy - a.xy));
  constraints[constraintIndex] = packConstraint(Constraint(
    pair.bodyA | select(0u, TWO_POINTS, isPresent.y) | select(0u, IS_AHEAD, (pair.flags & AHEAD) != 0)
      | select(0u, HAS_SURFACE_SPEED, contact.surfaceSpeed != 0.0),
    pair.bodyB | select(0u, TALLIED, (pair.flags & REPORTED) != 0 && plan.talliesImpulses != 0) | select(0u, SKIMS, skims),
    normal, armsA.xy, armsB.xy, SHOCK_RATIO * borne, rollingArm, contact.separations,
    armsA.z, armsB.z, contact.surfaceSpeed, friction,
  ));
  impulses[constraintIndex] = Impulses(carried.xy, select(0.0, carried.z, borne > 0.0), select(0.0, carried.w, rollingArm * borne > 0.0), vec2f());
  let cold = &coldData[constraintIndex];
  (*cold).anchors = anchorsOf(contact);
  (*cold).features = contact.features;
  if (plan.bounces | plan.talliesImpulses | plan.contactMask) != 0 {
    (*cold).restitution = contact.restitution;
    (*cold).approaches = select(vec2f(), -pointSpeeds(normal, armsA.xy, armsB.xy, a, b), isPresent);
    (*cold).totals = vec3f();
    (*cold).key = hashOfPair(pair, 0) >> 1;
  }
}

fn itemCount() -> u32 {
  return status.manifoldCount;
}

fn run(item: u32) {
  let contact = contacts.items[contactIndexOf(item, status.plainCount)];
  let pair = pairs[contact.pair];
  if pair.color < GHOST && (pair.flags & DORMANT) == 0 { prepare(item, contact, pair); }
}
