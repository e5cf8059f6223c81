// One thread per body: wakes it if its wake flag is set, and sets up its motion in the world's time. To
// the solver, a body that is not awake is at rest and immovable. Writes only its own entries, and joins the list of
// the awake atomically.

#import "../../common/each-body.wgsl"
#import "../../model/fields.wgsl"
#import "../../sleep/wake-flags.wgsl"
#import "../awake.wgsl"
#import "../state.wgsl"

var<storage, read> velocities: array<vec4f>;
var<storage, read> properties: array<BodyProperties>;
var<storage, read_write> activities: array<Activity>;
var<storage, read_write> motions: array<Motion>;
var<storage, read_write> leastInertias: array<u32>;
var<storage, read_write> freeVelocities: array<vec3f>;
var<storage, read_write> awake: GrowingAwake;

fn loadBody(body: u32, island: u32) {
  awake.bodies[atomicAdd(&awake.count, 1u)] = body;
  if island != AWAKE {
    activities[body].island = AWAKE;
    bodyStates[body].stillTime = 0.0;
  }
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

fn run(body: u32) {
  let island = activities[body].island;
  if woken(island) == AWAKE { loadBody(body, island); } else { motions[body] = Motion(); }
}
