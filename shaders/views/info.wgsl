// One thread per entry of `world.gpu.info`: writes its own flags, and clears its radius.
// No twin: only a GPU world has buffers to show.

#import "../common/each.wgsl"
#import "../model/activity.wgsl"
#import "../model/fields.wgsl"

var<storage, read> properties: array<BodyProperties>;
var<storage, read> activities: array<Activity>;
var<storage, read_write> bodyInfo: array<vec2u>;

fn itemCount() -> u32 {
  return arrayLength(&bodyInfo);
}

fn run(body: u32) {
  var flags = 0u;
  if body < plan.bodyCount && properties[body].bodyType != VACANT && activities[body].island != GONE {
    flags = 1 | (properties[body].enabled << 1) | (u32(isAwake(activities[body].island)) << 2) | (properties[body].bodyType << 3);
  }
  bodyInfo[body] = vec2u(flags, 0);
}
