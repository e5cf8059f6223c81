// One thread per motor of the copies: writes its joint's speed, and if that is new sets its bodies' wake flags.
// No twin: the host writes the CPU engine's tables itself.

#import "../common/each.wgsl"
#import "../joints/fields.wgsl"
#import "../math/finite.wgsl"
#import "../model/body-states.wgsl"
#import "../model/fields.wgsl"
#import "./members.wgsl"

// The tick of the step that the speeds come before.
var<storage, read> speedsTick: u32;
var<storage, read> speeds: array<f32>;
var<storage, read> copyMotors: Members;
var<storage, read> activities: array<Activity>;
var<storage, read_write> joints: array<Joint>;

fn itemCount() -> u32 {
  return copyMotors.count;
}

fn run(item: u32) {
  let motor = copyMotors.items[item];
  let joint = &joints[motor.slot];
  let speed = speeds[item];
  if (*joint).id != motor.id || ((*joint).flags & HAS_MOTOR) == 0 || !isInRange(vec3f(speed)) || (*joint).speed == speed { return; }
  (*joint).speed = speed;
  let islands = vec2u(activities[(*joint).bodyA].island, activities[(*joint).bodyB].island);
  if islands.x < LABEL_LIMIT { setWakeFlag(islands.x, speedsTick); }
  if islands.y < LABEL_LIMIT { setWakeFlag(islands.y, speedsTick); }
}
