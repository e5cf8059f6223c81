// One thread per listed body: wakes it, thaws it or has it rest, and sets up its motion in the world's time. To the solver, a resting body has
// its mass and is held still, and any other that is not simulated is immovable. Writes only its own entries.

#import "../../common/each-due.wgsl"
#import "../../sleep/wake-flags.wgsl"
#import "../state.wgsl"

var<storage, read> properties: array<BodyProperties>;
var<storage, read_write> velocities: array<vec4f>;
var<storage, read_write> activities: array<Activity>;
var<storage, read_write> motions: array<Motion>;
var<storage, read_write> leastInertias: array<u32>;
var<storage, read_write> freeVelocities: array<vec3f>;

fn loadBody(body: u32) {
  let velocity = velocities[body].xyz * properties[body].timeScale;
  var inverseInertia = properties[body].inverseInertia;
  if plan.jointCount != 0 {
    let least = bitcast<f32>(leastInertias[body]);
    if least * inverseInertia > 1.0 { inverseInertia = 1.0 / least; }
    leastInertias[body] = 0;
  }
  motions[body] = Motion(velocity, properties[body].inverseMass, vec3f(), inverseInertia);
  freeVelocities[body] = velocity;
}

fn runOnBody(body: u32) {
  let island = activities[body].island;
  let state = stateOf(body);
  if markOf(HAS_FROZEN) != 0 && isFrozen(body) && thaws(body) { atomicStore(&bodyStates[body].warmth, THAW_STEPS); }
  if state != island {
    activities[body] = Activity(select(vec3f(), activities[body].deltaPosition, state == AWAKE), state);
    if state == RESTING {
      velocities[body] = vec4f();
      setMark(MAY_REST, 1);
    } else if island < LABEL_LIMIT {
      bodyStates[body].stillTime = 0.0;
    }
  }
  if isAwake(state) { loadBody(body); } else { motions[body] = Motion(); }
}
