// One thread per body: writes its own record. The first also stamps the list.
// Twin: kernels/body-view.ts

#import "../common/each-body.wgsl"
#import "../math/trig.wgsl"
#import "../model/fields.wgsl"
#import "../sleep/wake-flags.wgsl"
#import "./bindings.wgsl"

var<storage, read> poses: array<Pose>;
var<storage, read> velocities: array<vec4f>;
var<storage, read> properties: array<BodyProperties>;
var<storage, read> activities: array<Activity>;

fn inverseOf(value: f32) -> f32 {
  return select(0.0, 1.0 / value, value > 0.0);
}

fn run(body: u32) {
  if body == 0 {
    bodyRecords.stamp = STAGE_COUNT * plan.tick + argument;
    bodyRecords.count = plan.bodyCount;
  }
  let own = properties[body];
  let pose = poses[body];
  let velocity = velocities[body];
  let force = bodyStates[body].force;
  let island = activities[body].island;
  let flags = select(0u, RECORD_AWAKE, isAwake(woken(island)))
    | select(0u, RECORD_ASLEEP, island < LABEL_LIMIT && own.bodyType != VACANT)
    | select(0u, RECORD_MAY_SLEEP, own.allowSleep != 0);
  let record = &bodyRecords.items[body];
  *record = scree_BodyRecord(
    transformOf(pose).xy, velocity.xy, force.xy, angleOf(pose.rotation), velocity.z, force.z,
    inverseOf(own.inverseMass), inverseOf(own.inverseInertia), 0.0, own.categories, flags, (*record).fate, (*record).fateAt,
  );
}
