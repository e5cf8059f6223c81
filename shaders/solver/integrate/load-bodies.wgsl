// One thread per listed body: wakes it, thaws it or has it rest, and sets up its motion and its drive in the world's time. To the solver, a
// resting body has its mass and is held still, and any other that is not simulated is immovable. Writes only its own entries, and
// lists a loose body atomically. The first thread clears the last colour's two counts, which no other uses here.

#import "../../common/due.wgsl"
#import "../../common/each.wgsl"
#import "../../sleep/enter-state.wgsl"
#import "../drives.wgsl"
#import "../overflow.wgsl"
#import "../state.wgsl"

var<storage, read> properties: array<BodyProperties>;
var<storage, read_write> velocities: array<vec4f>;
var<storage, read_write> activities: array<Activity>;
var<storage, read_write> motions: array<Motion>;
var<storage, read_write> dueBodies: GrowingDueBodies;

// Gravity, applied forces and damping. In slow motion by s, a substep lasts s h for the body, and its velocity shows as s v.
fn loadDrive(body: u32, timeScale: f32, inverseMass: f32) {
  let force = bodyStates[body].force;
  let gravityScale = properties[body].gravityScale;
  let dampings = vec2f(properties[body].linearDamping, properties[body].angularDamping);
  let gain = plan.substep * timeScale * timeScale;
  let kept = 1.0 / (1.0 + plan.substep * timeScale * dampings);
  if plan.fieldCount != 0 || any(force.xy != vec2f()) || any(vec3f(dampings.x, gravityScale, timeScale) != vec3f(0, 1, 1)) {
    setLinearDrive(body, gain * (gravityScale * plan.gravity + inverseMass * force.xy), kept.x);
    atomicOr(&overflow[body], IS_DRIVEN);
  }
  if force.z != 0.0 || dampings.y != 0.0 {
    driveTiles[body / TILE].angular[body % TILE] = vec2f(gain * force.z, kept.y);
    atomicOr(&overflow[body], IS_TWISTED);
  }
}

fn loadBody(body: u32) -> Motion {
  let timeScale = properties[body].timeScale;
  var motion = Motion(velocities[body].xyz * timeScale, properties[body].inverseMass, vec3f(), properties[body].inverseInertia);
  if plan.jointCount != 0 {
    let least = bitcast<f32>(atomicExchange(&bodyStates[body].leastInertia, 0u));
    if least * motion.inverseInertia > 1.0 { motion.inverseInertia = 1.0 / least; }
  }
  setFreeVelocity(body, motion.velocity);
  loadDrive(body, timeScale, motion.inverseMass);
  return motion;
}

fn itemCount() -> u32 {
  return atomicLoad(&dueBodies.count);
}

fn run(item: u32) {
  for (var i = 0u; i < select(0u, 2u, item == 0); i++) { atomicStore(&overflow[tailCountIndex(i == 0)], 0u); }
  let body = dueAt(item);
  var motion: Motion;
  if isAwake(enterState(body)) { motion = loadBody(body); }
  motions[body] = motion;
  if plan.integratesInColor != 0 && (atomicLoad(&overflow[body]) & IN_FIRST_COLOR) == 0 {
    dueBodies.items[loosePlaceOf(atomicAdd(&dueBodies.looseCount, 1u))] = body;
  }
}
