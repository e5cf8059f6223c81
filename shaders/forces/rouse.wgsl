// One thread per body: sets its island's alarm if it sleeps within reach of a field that has changed.
// Alarms are set atomically, all to the same tick.
// Twin: forces/forces.ts

#import "../common/each.wgsl"
#import "./force-field.wgsl"

var<storage, read> properties: array<BodyProperties>;
var<storage, read> poses: array<Pose>;
var<storage, read> activities: array<Activity>;
var<storage, read_write> alarms: array<atomic<u32>>;

fn itemCount() -> u32 {
  return plan.bodyCount;
}

fn run(body: u32) {
  let island = activities[body].island;
  if island >= GONE || properties[body].bodyType != DYNAMIC { return; }
  for (var i = 0u; i < plan.fieldCount; i++) {
    let field = forceFields[i];
    if field.wakes == 0 || pullOf(field, poses[body], properties[body].categories).z == 0.0 {
      i += field.span;
    } else if field.span == 0 {
      atomicStore(&alarms[island], plan.tick);
    }
  }
}
