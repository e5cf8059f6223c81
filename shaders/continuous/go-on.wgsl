// One thread per due leaf: takes a body that a static shape has stopped through the rest of its step; see the CPU twin.
// Writes its body's motion and detour, if it is that body's only collider, and reads no other motion that is written.
// A leg has four searches of the tree. They share one loop, since a compiler's time grows with the square of a kernel's length.

#import "../common/afresh.wgsl"
#import "../common/each.wgsl"
#import "../broad-phase/tree/listed.wgsl"
#import "../common/shrink.wgsl"
#import "../narrow-phase/collide-pair.wgsl"
#import "../solver/collision.wgsl"
#import "../solver/detours.wgsl"
#import "../solver/state.wgsl"
#import { limitVelocity }
#import "./obstacles.wgsl"
#import "./surface-normal.wgsl"

var<storage, read_write> motions: array<Motion>;

// A leg looks for its deepest contact, for the pieces that hold that one's corner, for a moving body in its way, and for where it must stop.
const CHOOSING = 0u;
const TRACING = 1u;
const WATCHING = 2u;
const SWEEPING = 3u;

// How far a body goes on in so much of the step.
fn moveIn(body: u32, share: f32) -> vec3f {
  return share / plan.stepRate * (motions[body].velocity + share / 2.0 * vec3f(bodyStates[body].gainLeft, 0.0));
}

// A collider at the end of the motion that its body has so far, about to go on for so much of the step.
fn legOf(slot: u32, share: f32) -> Path {
  let body = colliders[slot].body;
  var leg = movedOn(pathOf(slot, poses[body], 1.0));
  leg.deltaPosition = moveIn(body, share);
  return leg;
}

// Whether a body may collide with this contact, whose normal leads from the obstacle.
fn isSolidContact(own: Path, obstacle: Path, manifold: Manifold) -> bool {
  let flags = colliders[own.slot].flags;
  let isThrough = ((flags | colliders[obstacle.slot].flags) & ONE_WAY) != 0 && deepestOf(manifold) < -SPECULATIVE_DISTANCE * unitOf(flags);
  return manifold.point1.feature != NO_FEATURE && !isThrough && isSolidToward(obstacle.slot, obstacle.rotation, manifold.normal)
    && isSolidToward(own.slot, poses[colliders[own.slot].body].rotation, -manifold.normal);
}

// Solves the collision of a collider's body with a contact, and lifts it out of that. `time` is the share of the step that is over.
fn collide(slot: u32, center: vec2f, obstacle: u32, manifold: Manifold, normal: vec2f, time: f32) {
  let body = colliders[slot].body;
  let own = &colliders[slot];
  let other = &colliders[obstacle];
  var motion = motions[body];
  let first = manifold.point1;
  var last = manifold.point2;
  let slop = SLOP * unitOf((*own).flags);
  let touches = vec2(first.separation <= slop, last.feature != NO_FEATURE && last.separation <= slop);
  if last.feature == NO_FEATURE { last = first; }
  let arm = first.position - center;
  let arms = vec3f(cross2(arm, normal), cross2(last.position - center, normal), dot(arm, normal) + first.separation / 2.0);
  let isActive = vec3f(vec2f(touches), 1.0);
  let starts = isActive * rowSpeeds(normal, vec3f(), arms, vec3f(), motion.velocity) + vec3f(0.0, 0.0, (*own).surfaceSpeed + (*other).surfaceSpeed);
  let approaches = max(-starts.xy, vec2f());
  let point = transformOf(poses[body]).xy + mix(first.position, last.position, approaches.y / max(approaches.x + approaches.y, 1e-18));
  let turn = turnCountOf(body);
  if plan.talliesImpulses != 0 { keepTurn(body, turn, slot, Turn(motion.deltaPosition, time, normal, point, vec2f(), max(approaches.x, approaches.y), NONE)); }
  let gap = deepestOf(manifold);
  motions[body].deltaPosition += vec3f(max(0.0, min(-gap, ((*own).innerRadius + gap) / 2.0)) * normal, 0.0);

  blowCount = 1;
  blows[0] = Blow(0, 1, normal, vec3f(), sqrt((*own).friction * (*other).friction), arms, max((*own).restitution, (*other).restitution), starts, isActive, vec3f(), vec2f());
  movers[0] = Mover();
  movers[1] = Mover(motion.inverseMass, motion.inverseInertia, vec3f());
  solveCollision(restitutionThresholdOf(speedScaleOf((*own).flags)));
  motion.velocity = motions[body].velocity + movers[1].change;
  limitVelocity(&motion);
  motions[body].velocity = motion.velocity;
  let impulses = vec2f(blows[0].impulses.x + blows[0].impulses.y, blows[0].impulses.z);
  if plan.talliesImpulses != 0 {
    detours[body].turns[turn].impulses = impulses;
    if (((*own).flags | (*other).flags) & REPORTS) != 0 && impulses.x > 0.0 { detours[body].turns[turn].obstacle = obstacle; }
  }
}

// What a leg has found so far.
struct Leg {
  // The obstacle of its deepest contact, or NONE; and that contact's separation, normal and corner.
  chosen: u32,
  deepest: f32,
  normal: vec2f,
  corner: Corner,
  rise: vec2f,
}

fn goOn(slot: u32, timeLeft: f32) {
  var left = timeLeft;
  var found: Leg;
  for (var search = 0u; search < 4 * MAX_LEGS && left > 0.0; search++) {
    let stage = search % 4;
    let share = select(0.0, left, stage >= WATCHING);
    let flags = colliders[slot].flags;
    if stage == CHOOSING { found = Leg(NONE, SLOP * unitOf(flags), vec2f(), Corner(), NO_RISE); }
    var time = 1.0;
    var next = select(0u, NONE, stage == TRACING && !found.corner.isCorner);
    loop {
      // To spare registers, each turn reads the collider afresh.
      let own = legOf(afresh(slot, next % 2), share);
      let reach = select(colliders[own.slot].outerRadius + colliders[own.slot].radius + SLOP * unitOf(flags), stoppingReachOf(own), stage == SWEEPING);
      let movers = ON_KINEMATIC_BODY | select(u32(BULLET), u32(ON_DYNAMIC_BODY), (flags & BULLET) != 0);
      let leaf = findObstacle(next, own.slot, sweptBox(own, poses[colliders[own.slot].body], reach), select(ON_STATIC_BODY, movers, stage == WATCHING));
      if leaf == NONE && stage != TRACING { break; }
      if stage == WATCHING { return; }
      next = escapeOf(leaf);
      // The chosen contact is made again when the tracing ends, by the same code.
      let other = obstacleAt(slot, select(colliderAt(leaf), found.chosen, leaf == NONE), 2);
      if leaf != NONE && arePassing(own, other) { continue; }
      if stage == SWEEPING {
        time = min(time, sweepStatic(pathAfresh(own, 3), pathAfresh(other, 3), true));
        continue;
      }
      let hull = hullAt(pathAfresh(other, 4), 0.0);
      if stage == TRACING && leaf != NONE {
        found.rise = steepestRise(found.rise, hull, found.corner.point, colliders[found.chosen].radius, found.normal, FLUSH_TOLERANCE * unitOf(flags));
        continue;
      }
      let manifold = admittedManifold(hull, hullAt(pathAfresh(own, 4), 0.0), NONE);
      if leaf == NONE {
        collide(afresh(slot, 5), own.center, other.slot, manifold, surfaceNormal(found.normal, found.rise), 1.0 - left);
        break;
      }
      let gap = deepestOf(manifold);
      if (gap < found.deepest || (gap == found.deepest && other.slot + 1 > found.chosen + 1)) && isSolidContact(own, other, manifold) {
        found = Leg(other.slot, gap, manifold.normal, cornerToward(hull, manifold.normal), NO_RISE);
      }
    }
    if found.chosen == NONE || (plan.contactMask != 0 && ((flags | colliders[found.chosen].flags) & IN_KERNEL_MASK) != 0) { return; }
    if stage == SWEEPING {
      let body = colliders[slot].body;
      motions[body].deltaPosition += time * moveIn(body, left);
      motions[body].velocity += left * time * vec3f(bodyStates[body].gainLeft, 0.0);
      left *= 1.0 - time;
    }
  }
}

fn itemCount() -> u32 {
  return select(0u, listedLeafCount(FIT_LIST), markOf(STOPPED_AT) == plan.tick);
}

fn run(item: u32) {
  let slot = listedColliderOf(FIT_LIST, listedLeafAt(FIT_LIST, item));
  let body = colliders[slot].body;
  if slot < plan.colliderCount && colliders[slot].vertexCount != 0 && atomicLoad(&bodyStates[body].timeLeft) != 0 {
    let timeLeft = bitcast<f32>(atomicExchange(&bodyStates[body].timeLeft, 0u));
    if (colliders[slot].flags & HAS_SIBLINGS) == 0 && (plan.talliesImpulses == 0 || hasDetour(body)) { goOn(slot, timeLeft); }
  }
}
