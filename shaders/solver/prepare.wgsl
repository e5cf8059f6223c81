// One thread per contact: turns it into a constraint, among those of its colour.
// Writes its own pair and the constraint at its own index, which no other contact has.

#import "../coloring/bid.wgsl"
#import "../coloring/masks.wgsl"
#import "../common/each.wgsl"
#import "../common/shrink.wgsl"
#import "../narrow-phase/contact-list.wgsl"
#import "../model/fields.wgsl"
#import "./motions.wgsl"
#import { dressContact, measureApproaches, placeContact }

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

  let a = motionOf(pair.bodyA);
  let b = motionOf(pair.bodyB);
  let hasTwo = unpackFeatures(contact.features).y != NO_FEATURE;
  let carried = pair.impulses;
  var material = Material(contact.frictions.x, contact.frictions.y, contact.restitution, contact.surfaceSpeed, 0.0, speedScaleOf(pair.flags));
  if (pair.flags & RESISTS_ROLLING) != 0 { material.rollingArm = rollingArmOf(pair); }
  var own: Constraint;
  let touch = Touch(contact.normal, contact.anchor1, contact.anchor2, contact.separations.x, contact.separations.y, vec2f());
  placeContact(&own, touch, contact.centerOffset, carriedOf(carried));
  dressContact(&own, material, a, b);
  constraints[constraintIndex] = packConstraint(own, vec2u(
    pair.bodyA | select(0u, TWO_POINTS, hasTwo) | select(0u, IS_AHEAD, (pair.flags & AHEAD) != 0),
    pair.bodyB | (shrinkOf(pair) << RANK_SLOT_BITS) | select(0u, TALLIED, (pair.flags & REPORTED) != 0 && plan.talliesImpulses != 0),
  ));
  impulses[constraintIndex] = Impulses(carried.xy, own.tangentRow.impulse, own.rollingImpulse, vec2f());
  let cold = &coldData[constraintIndex];
  (*cold).anchors = anchorsOf(contact);
  (*cold).features = contact.features;
  if (plan.bounces | plan.talliesImpulses | plan.contactMask) != 0 {
    (*cold).restitution = contact.restitution;
    var measured: Approaches;
    measureApproaches(&measured, own, a, b, hasTwo);
    (*cold).approaches = vec2f(measured.approach1, measured.approach2);
    (*cold).totals = vec3f();
    (*cold).key = hashOfPair(pair, 0) >> 1;
  }
}

fn itemCount() -> u32 {
  return status.manifoldCount;
}

fn run(item: u32) {
  let contact = contacts.items[entryIndexOf(item)];
  let pair = pairs[contact.pair];
  if pair.color < GHOST && (pair.flags & DORMANT) == 0 { prepare(item, contact, pair); }
}
