// The contact of two colliders that are apart, but whose courses meet within the step; see the CPU twin. To spare registers,
// each stage reads the colliders afresh, and hands a contact straight to `keepContact`, which the kernel defines.

#import "../broad-phase/course.wgsl"
#import "../broad-phase/pair-list.wgsl"
#import "../common/afresh.wgsl"
#import "../common/shrink.wgsl"
#import "../geometry/advancement.wgsl"
#import "./separation.wgsl"
#import "../math/trig.wgsl"
#import "../solver/state.wgsl"
#import "./collide-pair.wgsl"

// Where the advancement of two colliders ends.
struct Meeting {
  // The share of its course that each has taken.
  times: vec2f,
  hasMoved: bool,
  touches: bool,
  // They miss, or meet only if one stands still.
  misses: bool,
}

// Once each body has turned about its centre of mass, and that has moved.
fn advanced(stance: Stance, a: vec3f, b: vec3f) -> Stance {
  var moved = stance;
  moved.rotationA = rotate(stance.rotationA, rotationOf(a.z));
  moved.rotationB = rotate(stance.rotationB, rotationOf(b.z));
  moved.originA += (a.xy - rotate(moved.rotationA - stance.rotationA, stance.centerA)) - (b.xy - rotate(moved.rotationB - stance.rotationB, stance.centerB));
  return moved;
}

fn meetingOf(slots: vec2u, stance: Stance, a: Course, b: Course, maySuppose: bool) -> Meeting {
  let horizon = 1.0 - max(a.unseen, b.unseen);
  var meeting: Meeting;
  // 0 for one that is supposed to stand still.
  var moves = vec2f(1.0);
  var advancement = advancementUntil(horizon, LOOK_AHEAD_ADVANCES);
  loop {
    let moved = advanced(stance, meeting.times.x * a.deltaPosition, meeting.times.y * b.deltaPosition);
    let placement = placementOf(slots, moved);
    let separation = separationOf(placement.a, placement.b);
    let normal = rotate(moved.rotationA, separation.normal);
    let closings = vec2f(a.swing + dot(normal, a.deltaPosition.xy), b.swing - dot(normal, b.deltaPosition.xy));
    if !meeting.hasMoved && maySuppose && (closings.x + closings.y) * horizon < separation.gap && separation.gap < colliders[slots.y].innerRadius {
      moves = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), closings.x < closings.y);
      meeting.misses = true;
    }
    let aim = Aim(0.0, FEATURE_TOLERANCE * unitOfBoth(placement.a.flags, placement.b.flags), 0.0);
    if !advance(&advancement, aim, separation.gap, dot(moves, closings), 0.0) { break; }
    meeting.hasMoved = true;
    meeting.times = advancement.time * moves;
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

// The stages of a loop must vary, or a compiler reads for them before it.
fn bothAfresh(slots: vec2u, stage: u32) -> vec2u {
  return vec2u(afresh(slots.x, stage), afresh(slots.y, stage));
}

// Whether two colliders have a contact in this step, which is then the last one kept. It is the one where they stand; or if
// `looksAhead`, and there is none or an open one would act, the one ahead.
fn findContact(slots: vec2u, looksAhead: bool) -> bool {
  var meeting: Meeting;
  var formerGap = 0.0;
  var isFound: bool;
  var stance = stanceOf(slots);
  tipping = 0.0;
  // A loop, so that the kernel has one copy of the narrow phase.
  loop {
    let placement = placementOf(bothAfresh(slots, u32(meeting.hasMoved)), stance);
    let manifold = admittedManifold(placement.a, placement.b, NONE);
    let isNear = manifold.point1.feature != NO_FEATURE;
    let flags = placement.a.flags | placement.b.flags;
    let unit = unitOfBoth(placement.a.flags, placement.b.flags);
    let areDynamic = (placement.a.flags & placement.b.flags & ON_DYNAMIC_BODY) != 0;
    let hasEdges = min(placement.a.count, placement.b.count) > 1;
    let mayTip = isNear & hasEdges & (manifold.point2.feature == NO_FEATURE) & (tipping == 0.0);
    let gap = deepestOf(manifold);
    let isOpen = !isNear | (gap > FEATURE_TOLERANCE * unit);
    let looks = !meeting.hasMoved & looksAhead & (isOpen | mayTip) & ((flags & (HAS_COURSE | ONE_WAY)) == HAS_COURSE);
    let again = bothAfresh(slots, 2 + u32(isNear));
    var courseA: vec3f;
    var courseB: vec3f;
    if looks | meeting.hasMoved {
      courseA = colliders[again.x].course;
      courseB = colliders[again.y].course;
    }
    var wouldAct = false;
    isFound = isNear;
    if isNear {
      var contact = contactOf(manifold, again, stance);
      // The separations are restated for the start of the step. A contact that would stop shapes which miss is void.
      let separations = contact.separations - openingsOf(contact, meeting.times.x * courseA, meeting.times.y * courseB);
      wouldAct = any(separations + openingsOf(contact, courseA, courseB) < vec2f());
      if meeting.hasMoved {
        contact.separations = max(separations, vec2f(formerGap));
        contact.extras.lead = pack2x16float(clamp(meeting.times.y * courseB.xy / plan.unit, vec2f(-MAX_HALF), vec2f(MAX_HALF)));
        isFound = !(meeting.misses & wouldAct);
      }
      keepContact(contact, again, select(0u, IS_CORNER, manifold.isCorner) | select(0u, AHEAD, meeting.hasMoved));
    }
    var triesAgain = false;
    if looks & (mayTip | !isNear | wouldAct) {
      let a = courseOf(again.x, stance.centerA, courseA);
      let b = courseOf(again.y, stance.centerB, courseB);
      let swing = a.swing + b.swing;
      tipping = select(0.0, swing, hasEdges && swing > SPECULATIVE_DISTANCE * unit);
      triesAgain = mayTip && tipping > 0.0;
      let extent = length(a.deltaPosition.xy) + length(b.deltaPosition.xy) + swing;
      if !triesAgain && isOpen && select(extent > SPECULATIVE_DISTANCE / 2.0 * unit, wouldAct, isNear) {
        meeting = meetingOf(again, stance, a, b, !isNear && areDynamic);
        stance = advanced(stance, meeting.times.x * courseA, meeting.times.y * courseB);
        triesAgain = meeting.hasMoved && (meeting.touches || isNear);
        isFound &= !meeting.misses;
        formerGap = select(gap, 0.0, meeting.touches);
      }
    }
    if !triesAgain { break; }
  }
  return isFound;
}
