// One thread per contact: turns it into a constraint, among those of its colour.
// Writes its own colour and anchors, and the constraint at its own index, which no other contact has. In the last colour it claims that atomically.

#import "../coloring/hash.wgsl"
#import "../coloring/masks.wgsl"
#import "../common/each-entry.wgsl"
#import "../narrow-phase/carry.wgsl"
#import "../narrow-phase/write-contact.wgsl"
#import "./constraints.wgsl"
#import "./motions.wgsl"
#import "./overflow.wgsl"
#import { dressContact, measureApproaches, placeContact }

var<storage, read> colliders: array<Collider>;
var<storage, read> blockStarts: array<array<u32, 4>>;
var<storage, read_write> contacts: Contacts;
var<storage, read_write> pairs: array<Pair>;
var<storage, read_write> coldData: array<ColdData>;

// Every thread reads the same entries in turn. See "Portable WGSL" in docs/development.md.
fn startOf(color: u32) -> u32 {
  var start = 0u;
  for (var i = 0u; i <= OVERFLOW; i++) { start = select(start, status.colors[i].start, i == color); }
  return start;
}

// The most torque against rolling, over the normal force, m.
fn rollingArmOf(index: u32) -> f32 {
  let a = pairs[index].colliderA;
  let b = pairs[index].colliderB;
  return max(colliders[a].rollingResistance, colliders[b].rollingResistance) * max(colliders[a].radius, colliders[b].radius);
}

fn prepare(index: u32, entry: Entry, contact: Contact) {
  let a = motionOf(entry.bodyA);
  let b = motionOf(entry.bodyB);
  let hasTwo = (entry.flags & HAS_TWO_POINTS) != 0;
  var material = Material(contact.frictions.x, contact.frictions.y, 0.0, contact.extras.surfaceSpeed, 0.0, speedScaleOf(entry.flags));
  if (entry.flags & RESISTS_ROLLING) != 0 { material.rollingArm = rollingArmOf(entry.pair); }
  var own: Constraint;
  let touch = Touch(contact.normal, contact.anchors.xy, contact.anchors.zw, contact.separations.x, contact.separations.y, vec2f());
  placeContact(&own, touch, contact.centerOffset, carriedOf(carriedBy(entry)));
  dressContact(&own, material, a, b);
  let isTallied = ((entry.flags & REPORTED) != 0 && plan.talliesImpulses != 0) || plan.talliesAll != 0;
  storeConstraint(index, own, vec2u(
    entry.bodyA | select(0u, TWO_POINTS, hasTwo) | select(0u, IS_AHEAD, (entry.flags & AHEAD) != 0) | select(0u, TALLIED, isTallied),
    entry.bodyB | (entry.flags & (MAX_SHRINK << SHRINK_SHIFT)),
  ));
  if isTallied || plan.bounces != 0 {
    var measured: Approaches;
    measureApproaches(&measured, own, a, b, hasTwo);
    coldData[index].totals = vec3f();
    coldData[index].restitution = contact.extras.restitution;
    coldData[index].approaches = vec2f(measured.approach1, measured.approach2);
    coldData[index].key = hashOfPair(entry.pair, 0) >> 1;
  }
}

fn runOnContact(item: u32, place: u32) {
  if isSolved(place) {
    let entry = entryAt(place);
    let color = colorAt(place);
    var index = startOf(color) + blockStarts[runOf(item, color)][kindOf(entry)] + indexAt(place);
    if color == OVERFLOW - 1 {
      let isLinked = overflowCountOf(entry.bodyA) + overflowCountOf(entry.bodyB) != 0;
      let taken = atomicAdd(&overflow[tailCountIndex(isLinked)], 1u);
      index = select(status.colors[OVERFLOW].start - 1 - taken, startOf(color) + taken, isLinked);
    }
    setColorAt(place, color, index);
    var contact = plainContactAt(place);
    if (entry.flags & HAS_EXTRAS) != 0 { contact.extras = extrasAt(place); }
    prepare(index, entry, contact);
    // A new contact takes its own anchors, whatever its pair had before.
    let isNear = abs(contact.anchors - pairs[entry.pair].anchors) < vec4f(FEATURE_TOLERANCE * unitOf(entry.flags));
    if !all(isNear) || (entry.flags & KEPT_BOTH) == 0 { pairs[entry.pair].anchors = contact.anchors; }
  }
}
