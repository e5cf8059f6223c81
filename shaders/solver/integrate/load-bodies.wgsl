// One thread per body: sets up its motion, and clears its colouring for this step. Writes only its own entries.

#import "../../common/each.wgsl"
#import "../../model/fields.wgsl"
#import "../state.wgsl"

var<storage, read> velocities: array<vec4f>;
var<storage, read> properties: array<BodyProperties>;
var<storage, read_write> motions: array<Motion>;
var<storage, read_write> freeVelocities: array<vec3f>;
var<storage, read_write> colorMasks: array<u32>;
var<storage, read_write> bids: array<vec2u>;
var<storage, read_write> leftoverCounts: array<u32>;

fn itemCount() -> u32 {
  return plan.bodyCount;
}

fn run(body: u32) {
  let velocity = velocities[body].xyz;
  motions[body] = Motion(velocity, properties[body].inverseMass, vec3f(), properties[body].inverseInertia);
  freeVelocities[body] = velocity;
  colorMasks[body] = 0;
  bids[body] = vec2u();
  leftoverCounts[body] = 0;
}
