// One thread per body: thaws it, and sets its island's wake flag, if it is within reach of a field that has changed.
// Wake flags are set atomically, all to the same tick.
// Twin: forces/forces.ts

#import "../common/each-body.wgsl"
#import "../sleep/wake-flags.wgsl"
#import "./force-field.wgsl"

var<storage, read> properties: array<BodyProperties>;
var<storage, read> poses: array<Pose>;

fn run(body: u32) {
  let island = activities[body].island;
  if (island >= LABEL_LIMIT && !isFrozen(body)) || properties[body].bodyType != DYNAMIC { return; }
  for (var i = 0u; i < plan.fieldCount; i++) {
    let field = forceFields[i];
    if field.wakes == 0 || pullOf(field, poses[body], properties[body].categories).z == 0.0 {
      i += field.span;
    } else if field.span == 0 {
      thawInStep(body);
      if island < LABEL_LIMIT { setWakeFlag(island, plan.tick); }
    }
  }
}
