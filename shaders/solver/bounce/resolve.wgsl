// One thread per body, after a move: if it is a hub, resolves its group's collision; see the CPU twin. Writes the motions
// and the candidates' totals of its group, which shares none with another. `argument` is FIRST_ROUND, LAST_ROUND,
// or else the round's parity.

#import "../../common/each.wgsl"
#import "../../common/due.wgsl"
#import "../../common/shrink.wgsl"
#import "../../math/finite.wgsl"
#import "../detours.wgsl"
#import "./strikes.wgsl"

// The body of each mover, and the entry of each blow.
var<private> members: array<u32, MAX_BLOWS + 2>;
var<private> memberCount: u32;
var<private> chosen: array<u32, MAX_BLOWS>;

fn firstEntry(body: u32) -> u32 {
  return atomicLoad(&strikeLists[body].heads[argument & 1]) - 1;
}

fn nextEntry(entry: u32) -> u32 {
  return candidates.items[entry >> 1].next[entry & 1];
}

fn strikeCountOf(body: u32) -> u32 {
  return atomicLoad(&strikeLists[body].strikeCounts[argument & 1]);
}

fn isStriking(entry: u32) -> bool {
  return (candidates.items[entry >> 1].flags & STRIKES) != 0;
}

// The body on the far side of an entry's contact, or NONE if that cannot yield.
fn partnerOf(entry: u32) -> u32 {
  let side = 1 - (entry & 1);
  let yields = (candidates.items[entry >> 1].flags & (YIELDS_A << side)) != 0;
  return select(NONE, bodiesOf(storedAt(candidates.items[entry >> 1].constraintIndex))[side], yields);
}

fn leaderOf(body: u32) -> u32 {
  var leader = body;
  for (var entry = firstEntry(body); entry != NONE; entry = nextEntry(entry)) {
    let partner = partnerOf(entry);
    if partner == NONE { continue; }
    let lead = i32(strikeCountOf(partner)) - i32(strikeCountOf(leader));
    if lead > 0 || (lead == 0 && partner > leader) { leader = partner; }
  }
  return leader;
}

fn orderOf(entry: u32) -> u32 {
  return select(0x80000000u, 0u, isStriking(entry)) | candidates.items[entry >> 1].key;
}

// Sorts an entry in among those chosen from `first` on.
fn choose(entry: u32, first: u32) {
  var at = blowCount;
  for (; at > first && orderOf(entry) < orderOf(chosen[at - 1]); at--) {
    if at < MAX_BLOWS { chosen[at] = chosen[at - 1]; }
  }
  if at < MAX_BLOWS { chosen[at] = entry; }
  blowCount = min(blowCount + 1, MAX_BLOWS);
}

fn gather(hub: u32) {
  blowCount = 0;
  members[1] = hub;
  memberCount = 2;
  for (var mover = 1u; mover < memberCount; mover++) {
    let first = blowCount;
    for (var entry = firstEntry(members[mover]); entry != NONE; entry = nextEntry(entry)) {
      let partner = partnerOf(entry);
      if partner == NONE || (mover == 1 && leaderOf(partner) == hub) { choose(entry, first); }
    }
    for (var i = first; i < blowCount; i++) {
      let partner = partnerOf(chosen[i]);
      var other = select(2u, 0u, partner == NONE);
      while other != 0 && other < memberCount && members[other] != partner { other++; }
      if other == memberCount {
        members[other] = partner;
        memberCount++;
      }
      blows[i].moverA = select(mover, other, (chosen[i] & 1) == 1);
      blows[i].moverB = select(other, mover, (chosen[i] & 1) == 1);
    }
  }
}

fn gainOf(mover: u32) -> vec3f {
  return select(vec3f(driveOf(members[mover]).gain, 0.0), vec3f(), mover == 0);
}

// Those of the collision's smallest body.
var<private> shrinkFlags: u32;

// Fills in the blows. Returns how long ago they struck, s, or less than 0 if none has.
fn describe() -> f32 {
  var earliest = -1.0;
  shrinkFlags = 0;
  for (var i = 0u; i < blowCount; i++) {
    let constraintIndex = candidates.items[chosen[i] >> 1].constraintIndex;
    let stored = storedAt(constraintIndex);
    let constraint = constraintOf(constraintIndex, stored);
    shrinkFlags = max(shrinkFlags, shrinkFlagsOf(stored));
    let gauge = gaugeOf(constraint, bodiesOf(stored), argument != LAST_ROUND);
    // Until the collision is solved, `least` holds the gaps.
    blows[i] = Blow(
      blows[i].moverA, blows[i].moverB, constraint.normal, armsOnA(constraint), constraint.friction, armsOnB(constraint),
      candidates.items[chosen[i] >> 1].restitution, gauge.speeds, vec3f(), vec3f(), gauge.gaps,
    );
    let isClosing = (gauge.speeds.xy < vec2f()) & vec2(isStriking(chosen[i]));
    let delays = select(vec2f(-1.0), gauge.gaps / min(gauge.speeds.xy, vec2f(-1e-18)), isClosing);
    earliest = max(earliest, max(delays.x, delays.y));
  }
  if earliest < 0.0 { return earliest; }

  var delay = min(earliest, 1.0 / plan.stepRate);
  for (var i = 0u; i < blowCount; i++) {
    let speeds = blows[i].starts.xy;
    let isActive = blows[i].least - min(earliest, plan.substep) * speeds <= vec2f(FEATURE_TOLERANCE * unitOf(shrinkFlags));
    let strikes = isActive & (-speeds > vec2f(restitutionThresholdOf(speedScaleOf(shrinkFlags)))) & vec2(isStriking(chosen[i]));
    let delays = select(vec2f(delay), blows[i].least / min(speeds, vec2f(-1e-18)), strikes);
    delay = max(0.0, min(delay, min(delays.x, delays.y)));
    blows[i].masses = vec3f(vec2f(isActive), 1.0);
  }
  let gains = select(-0.5, 0.5, argument == LAST_ROUND) - delay / plan.substep;
  for (var i = 0u; i < blowCount; i++) {
    blows[i].starts += gains * rowSpeeds(blows[i].normal, vec3f(), vec3f(), gainOf(blows[i].moverA), gainOf(blows[i].moverB));
  }
  return delay;
}

fn collide(delay: f32) {
  for (var i = 1u; i < memberCount; i++) { movers[i] = Mover(motions[members[i]][0].w, motions[members[i]][1].w, vec3f()); }
  solveCollision(restitutionThresholdOf(speedScaleOf(shrinkFlags)));
  if !isInRange(movers[1].change) { return; }
  var time = 0.0;
  if argument != FIRST_ROUND && (plan.reports & CROSSED) != 0 { time = (f32(candidates.moves) * plan.substep - delay) * plan.stepRate; }
  for (var i = 1u; i < memberCount; i++) {
    let body = members[i];
    let motion = motionOf(body);
    let change = movers[i].change;
    if time > 0.0 && hasDetour(body) {
      keepTurn(body, 0, NONE, Turn(motion.deltaPosition - delay * motion.velocity, time, vec2f(), vec2f(), vec2f(), 0.0, NONE));
    }
    setVelocity(body, motion.velocity + change, motion.inverseMass);
    setDeltaPosition(body, motion.deltaPosition + delay * change, motion.inverseInertia);
    setFreeVelocity(body, freeVelocityOf(body) + change);
  }
  for (var i = 0u; i < blowCount; i++) {
    let response = movers[blows[i].moverA].inverseMass + movers[blows[i].moverB].inverseMass;
    let isPushed = blows[i].impulses.xy * response > vec2f(MIN_PUSH_SPEED * plan.unit * speedScaleOf(shrinkFlags));
    let isStruck = isPushed & (blows[i].impulses.xy * response > -MIN_BLOW_SHARE * blows[i].starts.xy);
    if !any(isPushed) { continue; }
    let candidate = &candidates.items[chosen[i] >> 1];
    (*candidate).totals += blows[i].impulses;
    (*candidate).approaches = max((*candidate).approaches, select(vec2f(), -blows[i].starts.xy, isStruck));
  }
}

fn itemCount() -> u32 {
  return max(1, dueBodies.count);
}

fn run(item: u32) {
  let body = select(0u, dueAt(item), dueBodies.count != 0);
  if item == 0 && argument == FIRST_ROUND {
    candidates.count = atomicExchange(&candidates.listed, 0u);
    candidates.moves = 0;
  }
  let spare = 1 - (argument & 1);
  if atomicLoad(&strikeLists[body].heads[spare]) != 0 {
    atomicStore(&strikeLists[body].heads[spare], 0u);
    atomicStore(&strikeLists[body].strikeCounts[spare], 0u);
  }
  if strikeCountOf(body) != 0 && leaderOf(body) == body {
    gather(body);
    let delay = describe();
    if delay >= 0.0 { collide(delay); }
  }
}
