// Fills in the report of a pair, once the bodies have moved.

#import "../broad-phase/pair-list.wgsl"
#import "../continuous/hulls.wgsl"
#import "../narrow-phase/collide-pair.wgsl"
#import "./reports.wgsl"

var<storage, read> contacts: Contacts;
var<storage, read> coldData: array<ColdData>;
var<storage, read_write> pairs: array<Pair>;

// A pair with no contact gets no points. A dormant one gets a new manifold, and the load that it fell asleep with.
fn describe(index: u32) -> Report {
  let pair = pairs[index];
  var report = bareReport(0, pair.colliderA, pair.colliderB);
  report.flags = pair.flags;
  let poseB = poses[pair.bodyB];
  var contact: Contact;
  if (pair.flags & DORMANT) != 0 {
    if (pair.flags & PASSING) != 0 || (pair.color == GHOST && !hasManifold(pair)) { return report; }
    let a = colliders[pair.colliderA];
    let b = colliders[pair.colliderB];
    let manifold = collidePair(a, poses[pair.bodyA], b, poseB, NONE);
    contact = contactOf(manifold, a, poses[pair.bodyA], b, poseB);
    report.flags |= KEPT_BOTH;
    if pair.color < GHOST { report.impulses = f32(plan.substeps) * plan.warmStartScale * pair.impulses.xyz; }
  } else if hasManifold(pair) {
    contact = contacts.items[pair.contact];
    report.removed = contact.removed;
    if pair.color < GHOST {
      report.impulses = coldData[pair.constraintIndex].totals;
      report.approaches = coldData[pair.constraintIndex].approaches;
    }
  } else {
    return report;
  }
  let start = centerFrom(vec2i(), vec2f(), poseB) - motions[pair.bodyB].deltaPosition.xy;
  report.points = (start + plan.unit * unpack2x16float(contact.lead)).xyxy + anchorsOf(contact);
  report.normal = contact.normal;
  report.separations = contact.separations;
  report.features = contact.features;
  return report;
}
