// Fills in the report of a pair, once the bodies have moved.

#import "../continuous/hulls.wgsl"
#import "../narrow-phase/collide-pair.wgsl"
#import "../narrow-phase/contact-list.wgsl"
#import "./reports.wgsl"

var<storage, read> contacts: Contacts;
var<storage, read> coldData: array<ColdData>;
var<storage, read_write> pairs: array<Pair>;

// A pair with no contact gets no points. A dormant one gets a new manifold, and the load that it fell asleep with.
fn describe(index: u32) -> Report {
  let pair = pairs[index];
  var report = bareReport(0, pair.colliderA, pair.colliderB);
  report.flags = pair.flags & ~(BEARS_LOAD | HAS_CHANGED);
  let poseB = poses[pair.bodyB];
  var contact: Contact;
  if (pair.flags & DORMANT) != 0 {
    if (pair.flags & PASSING) != 0 || (pair.color == GHOST && !hasManifold(pair.color, pair.flags)) { return report; }
    contact = collidePair(vec2u(pair.colliderA, pair.colliderB), NONE);
    report.flags |= KEPT_BOTH;
    if pair.color < GHOST { report.impulses = f32(plan.substeps) * plan.warmStartScale * pair.impulses.xyz; }
  } else if hasManifold(pair.color, pair.flags) {
    contact = contactAt(pair.contact);
    report.removed = coldData[pair.contact].removed;
    if pair.color < GHOST {
      report.impulses = coldData[indexAt(pair.contact)].totals;
      report.approaches = coldData[indexAt(pair.contact)].approaches;
    }
  } else {
    return report;
  }
  let start = centerFrom(vec2i(), vec2f(), poseB) - motions[pair.bodyB].deltaPosition.xy;
  report.points = (start + plan.unit * unpack2x16float(contact.extras.lead)).xyxy + contact.anchors;
  report.normal = contact.normal;
  report.separations = contact.separations;
  report.features = contact.extras.features;
  return report;
}
