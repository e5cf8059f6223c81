// The contact of two colliders that are apart, but whose courses meet within the step; see the CPU twin.

#import "../broad-phase/box.wgsl"
#import "../broad-phase/course.wgsl"
#import "./separation.wgsl"
#import "../math/trig.wgsl"
#import "../solver/state.wgsl"
#import "./collide-pair.wgsl"

var<storage, read> bounds: array<Bounds>;

// Where two colliders touch, and how far each has moved to get there.
struct Meeting {
  poseA: Pose,
  poseB: Pose,
  leadA: vec3f,
  leadB: vec3f,
  isFound: bool,
  // They meet only if one stands still.
  isSupposed: bool,
}

// A body's pose once it has turned about its centre of mass, and that has moved.
fn advanced(pose: Pose, deltaPosition: vec3f) -> Pose {
  var turned = pose;
  turned.rotation = rotate(pose.rotation, rotationOf(deltaPosition.z));
  return shifted(turned, deltaPosition.xy - rotate(turned.rotation - pose.rotation, pose.center));
}

fn meetingOf(slots: vec2u, a: Collider, poseA: Pose, b: Collider, poseB: Pose) -> Meeting {
  var meeting = Meeting(poseA, poseB, vec3f(), vec3f(), false, false);
  var courseA = courseOf(a, poseA, bounds[slots.x].course);
  var courseB = courseOf(b, poseB, bounds[slots.y].course);
  let horizon = 1.0 - max(courseA.unseen, courseB.unseen);
  var time = 0.0;
  for (var advance = 0u; advance < LOOK_AHEAD_ADVANCES; advance++) {
    let hulls = hullsOf(a, meeting.poseA, b, meeting.poseB);
    let separation = separationOf(hulls[0], hulls[1]);
    if separation.gap < FEATURE_TOLERANCE * plan.unit {
      meeting.isFound = advance > 0;
      break;
    }
    let normal = rotate(meeting.poseA.rotation, separation.normal);
    let ofA = courseA.swing + dot(normal, courseA.deltaPosition.xy);
    let ofB = courseB.swing - dot(normal, courseB.deltaPosition.xy);
    var closing = ofA + ofB;
    if advance == 0 && closing * horizon < separation.gap && (a.flags & b.flags & ON_DYNAMIC_BODY) != 0 {
      if ofA < ofB { courseA = Course(); } else { courseB = Course(); }
      closing = max(ofA, ofB);
      meeting.isSupposed = true;
    }
    if closing * (horizon - time) < separation.gap { break; }
    time += separation.gap / closing;
    meeting.leadA = time * courseA.deltaPosition;
    meeting.leadB = time * courseB.deltaPosition;
    meeting.poseA = advanced(poseA, meeting.leadA);
    meeting.poseB = advanced(poseB, meeting.leadB);
  }
  return meeting;
}

// Restates the separations for the start of the step. Returns false if the contact would stop shapes that miss.
fn traceBack(contact: ptr<function, Contact>, slots: vec2u, meeting: Meeting) -> bool {
  let normal = (*contact).normal;
  let armsB = vec2f(cross2((*contact).anchors.xy, normal), cross2((*contact).anchors.zw, normal));
  let armsA = armsB + cross2((*contact).centerOffset, normal);
  let separations = (*contact).separations - pointSpeeds(normal, armsA, armsB, meeting.leadA, meeting.leadB);
  (*contact).separations = max(separations, vec2f());
  (*contact).lead = pack2x16float(clamp(meeting.leadB.xy / plan.unit, vec2f(-MAX_HALF), vec2f(MAX_HALF)));
  let openings = pointSpeeds(normal, armsA, armsB, bounds[slots.x].course, bounds[slots.y].course);
  return !meeting.isSupposed || all(separations + openings >= vec2f());
}

// What two colliders have in this step. Unless `isFound`, the rest is void.
struct Collision {
  manifold: Manifold,
  contact: Contact,
  isFound: bool,
  isAhead: bool,
}

// Their contact where they stand; or if there is none and `looksAhead`, the one where they meet.
fn collisionOf(slots: vec2u, a: Collider, poseA: Pose, b: Collider, poseB: Pose, looksAhead: bool) -> Collision {
  var collision: Collision;
  var meeting = Meeting(poseA, poseB, vec3f(), vec3f(), false, false);
  // A loop, so that the kernel has one copy of the narrow phase.
  loop {
    collision.manifold = collidePair(a, meeting.poseA, b, meeting.poseB, NONE);
    collision.isFound = collision.manifold.point1.feature != NO_FEATURE;
    var triesAgain = false;
    if !collision.isFound && !meeting.isFound && looksAhead && ((a.flags | b.flags) & ONE_WAY) == 0 {
      if any(bounds[slots.x].course != vec3f()) || any(bounds[slots.y].course != vec3f()) {
        meeting = meetingOf(slots, a, poseA, b, poseB);
        triesAgain = meeting.isFound;
      }
    }
    if !triesAgain { break; }
  }
  if collision.isFound {
    var contact = contactOf(collision.manifold, a, meeting.poseA, b, meeting.poseB);
    if meeting.isFound { collision.isFound = traceBack(&contact, slots, meeting); }
    collision.contact = contact;
    collision.isAhead = meeting.isFound;
  }
  return collision;
}
