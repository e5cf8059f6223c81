// One thread per due leaf: takes a body that a static shape has stopped through the rest of its step; see the CPU twin.
// Writes its body's motion and detour, if it is that body's only collider, and reads no other motion that is written.

#import "../common/each-due-leaf.wgsl"
#import "../common/shrink.wgsl"
#import "../narrow-phase/collide-pair.wgsl"
#import "../solver/collision.wgsl"
#import "../solver/detours.wgsl"
#import "../solver/state.wgsl"
#import { limitVelocity }
#import "./obstacles.wgsl"
#import "./surface-normal.wgsl"

var<storage, read_write> motions: array<Motion>;

struct Choice {
  manifold: Manifold,
  // Or NONE.
  obstacle: u32,
  gap: f32,
}

// The deepest contact of a collider that stands at the start of its path.
fn chooseContact(own: Path, frame: Pose) -> Choice {
  var choice = Choice(NO_MANIFOLD, NONE, SLOP * unitOf(own.collider.flags));
  let hull = hullAt(own, 0.0);
  let box = sweptBox(own, frame, own.collider.outerRadius + own.collider.radius + choice.gap);
  var leaf = 0u;
  loop {
    leaf = findObstacle(leaf, own.collider, box, ON_STATIC_BODY);
    if leaf == NONE { break; }
    let slot = nodeAt(leaf).child;
    leaf = nodeAt(leaf).escape;
    let other = pathOf(slot, frame, 0.0);
    let manifold = admittedManifold(hullAt(other, 0.0), hull, NONE);
    if manifold.point1.feature == NO_FEATURE { continue; }
    let gap = deepestOf(manifold);
    let isThrough = ((own.collider.flags | other.collider.flags) & ONE_WAY) != 0 && gap < -SPECULATIVE_DISTANCE * unitOf(own.collider.flags);
    let isSolid = isSolidToward(other.collider, other.rotation, manifold.normal) && isSolidToward(own.collider, frame.rotation, -manifold.normal);
    let isDeepest = gap < choice.gap || (gap == choice.gap && slot + 1 > choice.obstacle + 1);
    if isDeepest && isSolid && !isThrough && !arePassing(own, other) { choice = Choice(manifold, slot, gap); }
  }
  if choice.obstacle != NONE { choice.manifold.normal = surfaceNormal(own, frame, box, choice.obstacle, choice.manifold.normal); }
  return choice;
}

// Solves the collision of a body with the chosen contact. Returns its turn, without the place and the time.
fn collide(own: Path, frame: Pose, motion: Motion, choice: Choice) -> Turn {
  let other = colliders[choice.obstacle];
  let normal = choice.manifold.normal;
  let first = choice.manifold.point1;
  var last = choice.manifold.point2;
  let slop = SLOP * unitOf(own.collider.flags);
  let touches = vec2(first.separation <= slop, last.feature != NO_FEATURE && last.separation <= slop);
  if last.feature == NO_FEATURE { last = first; }
  let arm = first.position - own.center;
  let arms = vec3f(cross2(arm, normal), cross2(last.position - own.center, normal), dot(arm, normal) + first.separation / 2.0);
  let isActive = vec3f(vec2f(touches), 1.0);
  let surfaceSpeed = own.collider.surfaceSpeed + other.surfaceSpeed;
  let starts = isActive * rowSpeeds(normal, vec3f(), arms, vec3f(), motion.velocity) + vec3f(0.0, 0.0, surfaceSpeed);
  let friction = sqrt(own.collider.friction * other.friction);
  let restitution = max(own.collider.restitution, other.restitution);
  blowCount = 1;
  blows[0] = Blow(0, 1, normal, vec3f(), friction, arms, restitution, starts, isActive, vec3f(), vec2f());
  movers[1] = Mover(motion.inverseMass, motion.inverseInertia, vec3f());
  solveCollision(restitutionThresholdOf(speedScaleOf(own.collider.flags)));

  let impulses = vec2f(blows[0].impulses.x + blows[0].impulses.y, blows[0].impulses.z);
  let approaches = max(-starts.xy, vec2f());
  let point = transformOf(frame).xy + mix(first.position, last.position, approaches.y / max(approaches.x + approaches.y, 1e-18));
  let isReported = ((own.collider.flags | other.flags) & REPORTS) != 0 && impulses.x > 0.0;
  return Turn(vec3f(), 0.0, normal, point, impulses, max(approaches.x, approaches.y), select(NONE, choice.obstacle, isReported));
}

fn goOn(slot: u32, timeLeft: f32) {
  let body = colliders[slot].body;
  let frame = poses[body];
  let gain = vec3f(bodyStates[body].gainLeft, 0.0);
  var own = movedOn(pathOf(slot, frame, 1.0));
  var motion = motions[body];
  var left = timeLeft;
  let inTheWay = ON_KINEMATIC_BODY | select(u32(BULLET), u32(ON_DYNAMIC_BODY), (own.collider.flags & BULLET) != 0);
  for (var leg = 0u; leg < MAX_LEGS && left > 0.0; leg++) {
    let choice = chooseContact(own, frame);
    if choice.obstacle == NONE { break; }
    if plan.contactMask != 0 && ((own.collider.flags | colliders[choice.obstacle].flags) & IN_KERNEL_MASK) != 0 { break; }
    var turn = collide(own, frame, motion, choice);
    motion.velocity += movers[1].change;
    limitVelocity(&motion);
    if plan.talliesImpulses != 0 {
      turn.deltaPosition = motion.deltaPosition;
      turn.time = 1.0 - left;
      keepTurn(body, turnCountOf(body), slot, turn);
    }
    let lift = max(0.0, min(-choice.gap, (own.collider.innerRadius + choice.gap) / 2.0)) * choice.manifold.normal;
    own.center += lift;
    motion.deltaPosition += vec3f(lift, 0.0);

    own.deltaPosition = left / plan.stepRate * (motion.velocity + left / 2.0 * gain);
    let box = sweptBox(own, frame, own.collider.outerRadius + own.collider.radius + SLOP * unitOf(own.collider.flags));
    if findObstacle(0, own.collider, box, inTheWay) != NONE { break; }
    let time = sweepStatics(own, frame, true);
    own.deltaPosition *= time;
    motion.deltaPosition += own.deltaPosition;
    motion.velocity += left * time * gain;
    left *= 1.0 - time;
    own = movedOn(own);
  }
  motions[body] = motion;
}

fn runOnLeaf(leaf: u32, slot: u32) {
  let body = colliders[slot].body;
  if colliders[slot].vertexCount != 0 && atomicLoad(&bodyStates[body].timeLeft) != 0 {
    let timeLeft = bitcast<f32>(atomicExchange(&bodyStates[body].timeLeft, 0u));
    if (colliders[slot].flags & HAS_SIBLINGS) == 0 && (plan.talliesImpulses == 0 || hasDetour(body)) { goOn(slot, timeLeft); }
  }
}
