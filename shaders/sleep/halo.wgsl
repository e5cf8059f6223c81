// How far a collider thaws others; see `haloOf` in the CPU engine.

#import "../common/shrink.wgsl"
#import "./stillness.wgsl"
#import "./wake-flags.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> velocities: array<vec4f>;
var<storage, read> properties: array<BodyProperties>;

// THAWS_DEEP, THAWS_FAR, THAWS_NEAR or 0.
fn haloOf(slot: u32, island: u32) -> u32 {
  var halo = 0u;
  if markOf(HAS_FROZEN) != 0 && (colliders[slot].flags & SENSOR) == 0 {
    let body = colliders[slot].body;
    var isNear = colliders[slot].editedAt == plan.tick || (island == INERT && wakeFlagOf(islandOfOne(body)) == plan.tick);
    var isFar = false;
    if island == AWAKE {
      let speed = extent(velocities[body].xyz, properties[body].reach);
      isFar = speed > STRIKE_SPEED * plan.unit * speedScaleOf(colliders[slot].flags);
      isNear |= speed > speedLimitOf(properties[body]) || bodyStates[body].stillTime == 0.0;
    }
    halo = select(select(0u, THAWS_NEAR, isNear), THAWS_FAR, isFar);
    if island == RESTING && atomicLoad(&bodyStates[body].warmth) == OVERLOADED { halo = THAWS_DEEP; }
  }
  return halo;
}
