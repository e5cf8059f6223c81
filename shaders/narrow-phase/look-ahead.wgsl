// The contact of two colliders that are apart, but whose courses meet within the step; see the CPU twin.

#import "../broad-phase/course.wgsl"
#import "../common/shrink.wgsl"
#import "../geometry/advancement.wgsl"
#import "./separation.wgsl"
#import "../math/trig.wgsl"
#import "../solver/state.wgsl"
#import "./collide-pair.wgsl"

// Where the advancement of two colliders ends, and how far each has moved to get there.
struct Meeting {
  poseA: Pose,
  poseB: Pose,
  leadA: vec3f,
  leadB: vec3f,
  hasMoved: bool,
  touches: bool,
  // They miss, or meet only if one stands still.
  misses: bool,
}

// A body's pose once it has turned about its centre of mass, and that has moved.
fn advanced(pose: Pose, deltaPosition: vec3f) -> Pose {
  var turned = pose;
  turned.rotation = rotate(pose.rotation, rotationOf(deltaPosition.z));
  return shifted(turned, deltaPosition.xy - rotate(turned.rotation - pose.rotation, pose.center));
}

fn meetingOf(courses: array<Course, 2>, a: Collider, poseA: Pose, b: Collider, poseB: Pose, maySuppose: bool) -> Meeting {
  var meeting = Meeting(poseA, poseB, vec3f(), vec3f(), false, false, false);
  var courseA = courses[0];
  var courseB = courses[1];
  let horizon = 1.0 - max(courseA.unseen, courseB.unseen);
  var advancement = advancementUntil(horizon, LOOK_AHEAD_ADVANCES);
  loop {
    let hulls = hullsOf(a, meeting.poseA, b, meeting.poseB);
    let separation = separationOf(hulls[0], hulls[1]);
    let normal = rotate(meeting.poseA.rotation, separation.normal);
    let ofA = courseA.swing + dot(normal, courseA.deltaPosition.xy);
    let ofB = courseB.swing - dot(normal, courseB.deltaPosition.xy);
    var closing = ofA + ofB;
    if !meeting.hasMoved && closing * horizon < separation.gap && separation.gap < b.innerRadius && maySuppose {
      if ofA < ofB { courseA = Course(); } else { courseB = Course(); }
      closing = max(ofA, ofB);
      meeting.misses = true;
    }
    if !advance(&advancement, Aim(0.0, FEATURE_TOLERANCE * unitOfBoth(a.flags, b.flags), 0.0), separation.gap, closing, 0.0) { break; }
    meeting.hasMoved = true;
    meeting.leadA = advancement.time * courseA.deltaPosition;
    meeting.leadB = advancement.time * courseB.deltaPosition;
    meeting.poseA = advanced(poseA, meeting.leadA);
    meeting.poseB = advanced(poseB, meeting.leadB);
  }
  meeting.touches = advancement.hasMet;
  meeting.misses |= advancement.hasMissed;
  return meeting;
}

// How far each point of a contact opens as the two bodies move so, in the solver's linear form.
fn openingsOf(contact: Contact, a: vec3f, b: vec3f) -> vec2f {
  let armsB = armsOf(contact);
  return rowSpeeds(contact.normal, vec3f(armsB + cross2(contact.centerOffset, contact.normal), 0.0), vec3f(armsB, 0.0), a, b).xy;
}

// What two colliders have in this step. Unless `isFound`, the rest is void.
struct Collision {
  manifold: Manifold,
  contact: Contact,
  isFound: bool,
  isAhead: bool,
}

// Their contact where they stand; or if `looksAhead`, and there is none or an open one would act, the one ahead.
fn collisionOf(a: Collider, poseA: Pose, b: Collider, poseB: Pose, looksAhead: bool) -> Collision {
  var collision: Collision;
  var meeting = Meeting(poseA, poseB, vec3f(), vec3f(), false, false, false);
  var courses: array<Course, 2>;
  var formerGap = 0.0;
  let unit = unitOfBoth(a.flags, b.flags);
  tipping = 0.0;
  // A loop, so that the kernel has one copy of the narrow phase.
  loop {
    let manifold = collidePair(a, meeting.poseA, b, meeting.poseB, NONE);
    let isNear = manifold.point1.feature != NO_FEATURE;
    collision.manifold = manifold;
    collision.isFound = isNear;
    if isNear { collision.contact = contactOf(manifold, a, meeting.poseA, b, meeting.poseB); }
    let hasEdges = min(a.vertexCount, b.vertexCount) > 1;
    let mayTip = isNear && hasEdges && manifold.point2.feature == NO_FEATURE && tipping == 0.0;
    let isOpen = !isNear || deepestOf(manifold) > FEATURE_TOLERANCE * unit;
    var triesAgain = false;
    if !collision.isAhead && looksAhead && (isOpen || mayTip) && ((a.flags | b.flags) & ONE_WAY) == 0 {
      if any(a.course != vec3f()) || any(b.course != vec3f()) {
        courses = array(courseOf(a, poseA, a.course), courseOf(b, poseB, b.course));
        let swing = courses[0].swing + courses[1].swing;
        tipping = select(0.0, swing, hasEdges && swing > SPECULATIVE_DISTANCE * unit);
        triesAgain = mayTip && tipping > 0.0;
        let openings = openingsOf(collision.contact, courses[0].deltaPosition, courses[1].deltaPosition);
        let extent = length(courses[0].deltaPosition.xy) + length(courses[1].deltaPosition.xy) + swing;
        let mayAct = select(extent > SPECULATIVE_DISTANCE / 2.0 * unit, any(collision.contact.separations + openings < vec2f()), isNear);
        if !triesAgain && isOpen && mayAct {
          meeting = meetingOf(courses, a, poseA, b, poseB, !isNear && (a.flags & b.flags & ON_DYNAMIC_BODY) != 0);
          triesAgain = meeting.hasMoved && (meeting.touches || isNear);
          collision.isAhead = triesAgain;
          collision.isFound &= !meeting.misses;
          if !meeting.touches { formerGap = deepestOf(manifold); }
        }
      }
    }
    if !triesAgain { break; }
  }
  if collision.isFound && collision.isAhead {
    // The separations are restated for the start of the step. A contact that would stop shapes which miss is void.
    let separations = collision.contact.separations - openingsOf(collision.contact, meeting.leadA, meeting.leadB);
    let openings = openingsOf(collision.contact, courses[0].deltaPosition, courses[1].deltaPosition);
    collision.contact.separations = max(separations, vec2f(formerGap));
    collision.contact.lead = pack2x16float(clamp(meeting.leadB.xy / plan.unit, vec2f(-MAX_HALF), vec2f(MAX_HALF)));
    collision.isFound = !meeting.misses || all(separations + openings >= vec2f());
  }
  return collision;
}
