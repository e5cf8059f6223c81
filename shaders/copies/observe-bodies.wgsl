// One thread per body of the copies: writes its own entries of the observation.
// No twin: on the CPU the host reads its own tables.

#import "../common/each.wgsl"
#import "../model/fields.wgsl"
#import "./members.wgsl"

var<storage, read> copyBodies: Members;
var<storage, read> properties: array<BodyProperties>;
var<storage, read> activities: array<Activity>;
var<storage, read> transforms: array<vec4f>;
var<storage, read> velocities: array<vec4f>;
var<storage, read_write> observedTransforms: array<vec4f>;
var<storage, read_write> observedVelocities: array<vec4f>;

fn itemCount() -> u32 {
  return copyBodies.count;
}

fn run(item: u32) {
  let body = copyBodies.items[item];
  let lives = properties[body.slot].id == body.id && activities[body.slot].island != GONE;
  observedTransforms[item] = select(vec4f(), transforms[body.slot], lives);
  observedVelocities[item] = select(vec4f(), velocities[body.slot], lives);
}
