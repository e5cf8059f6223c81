// One thread per listed body: wakes it, thaws it or has it rest, and sets up its motion in the world's time. To the solver, a resting body has
// its mass and is held still, and any other that is not simulated is immovable. Writes only its own entries.

#import "../../common/each-due.wgsl"
#import "../../sleep/enter-state.wgsl"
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
  if isAwake(enterState(body)) { loadBody(body); } else { motions[body] = Motion(); }
}
