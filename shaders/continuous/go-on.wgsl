// One thread per due leaf: takes a body that a static shape has stopped through the rest of its step; see the CPU twin.
// Writes its body's motion and detour, if it is that body's only collider, and reads no other motion that is written.
// To spare registers, each stage of a leg starts afresh from that motion.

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

// Holds all that a collider touches along a path.
fn boxAround(own: Path) -> vec4f {
  return sweptBox(own, poses[colliders[own.slot].body], colliders[own.slot].outerRadius + colliders[own.slot].radius + SLOP * unitOf(colliders[own.slot].flags));
}

// A contact with a static collider, whose normal leads from that.
struct Choice {
  manifold: Manifold,
  // Or NONE.
  obstacle: u32,
}

// The deepest contact of a collider where it now stands. It is made again after the search, by the same code.
fn chooseContact(slot: u32) -> Choice {
  var chosen = NONE;
  var deepest = SLOP * unitOf(colliders[slot].flags);
  var next = 0u;
  loop {
    let leaf = findObstacle(next, slot, boxAround(standing(slot)), ON_STATIC_BODY);
    let obstacle = select(colliderAt(leaf), chosen, leaf == NONE);
    next = escapeOf(leaf);
    if obstacle == NONE { break; }
    if leaf != NONE && arePassing(standing(afresh(slot, 1)), obstacleAt(slot, obstacle, 1)) { continue; }
    let manifold = admittedManifold(hullAt(obstacleAt(slot, obstacle, 2), 0.0), hullAt(standing(afresh(slot, 2)), 0.0), NONE);
    if leaf == NONE { return Choice(manifold, chosen); }
    let gap = deepestOf(manifold);
    let isThrough = ((colliders[slot].flags | colliders[obstacle].flags) & ONE_WAY) != 0 && gap < -SPECULATIVE_DISTANCE * unitOf(colliders[slot].flags);
    let isSolid = isSolidToward(obstacle, poses[colliders[obstacle].body].rotation, manifold.normal)
      && isSolidToward(slot, poses[colliders[slot].body].rotation, -manifold.normal);
    let isDeepest = gap < deepest || (gap == deepest && obstacle + 1 > chosen + 1);
    if manifold.point1.feature != NO_FEATURE && isDeepest && isSolid && !isThrough {
      chosen = obstacle;
      deepest = gap;
    }
  }
  return Choice(NO_MANIFOLD, NONE);
}

// Solves the collision of a collider's body with the chosen contact, and lifts it out of that. `time` is the share of the step that is over.
fn collide(slot: u32, choice: Choice, normal: vec2f, time: f32) {
  let body = colliders[slot].body;
  let own = &colliders[slot];
  let other = &colliders[choice.obstacle];
  let center = standing(slot).center;
  var motion = motions[body];
  let first = choice.manifold.point1;
  var last = choice.manifold.point2;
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
  let gap = deepestOf(choice.manifold);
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
    if (((*own).flags | (*other).flags) & REPORTS) != 0 && impulses.x > 0.0 { detours[body].turns[turn].obstacle = choice.obstacle; }
  }
}

fn goOn(slot: u32, timeLeft: f32) {
  var left = timeLeft;
  for (var leg = 0u; leg < MAX_LEGS && left > 0.0; leg++) {
    let choice = chooseContact(slot);
    if choice.obstacle == NONE { break; }
    if plan.contactMask != 0 && ((colliders[slot].flags | colliders[choice.obstacle].flags) & IN_KERNEL_MASK) != 0 { break; }
    let normal = surfaceNormal(slot, boxAround(standing(afresh(slot, 3))), choice.obstacle, choice.manifold.normal);
    collide(afresh(slot, 4), choice, normal, 1.0 - left);

    var own = standing(afresh(slot, 5));
    let body = colliders[own.slot].body;
    own.deltaPosition = left / plan.stepRate * (motions[body].velocity + left / 2.0 * vec3f(bodyStates[body].gainLeft, 0.0));
    let inTheWay = ON_KINEMATIC_BODY | select(u32(BULLET), u32(ON_DYNAMIC_BODY), (colliders[slot].flags & BULLET) != 0);
    if findObstacle(0, slot, boxAround(own), inTheWay) != NONE { break; }
    let time = sweepStatics(pathAfresh(own, 11), true);
    let same = colliders[afresh(slot, 12)].body;
    motions[same].deltaPosition += time * own.deltaPosition;
    motions[same].velocity += vec3f(left * time * bodyStates[same].gainLeft, 0.0);
    left *= 1.0 - time;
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
