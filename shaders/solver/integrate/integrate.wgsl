#import "../../common/due.wgsl"
#import "../overflow.wgsl"
#import "../motions.wgsl"
#import { accelerate, drift }

var<storage, read> drives: array<Drive>;
var<storage, read_write> freeVelocities: array<vec4f>;

// Takes back what contacts have done to a body that is not simulated. After the last iteration it is immovable.
fn hold(body: u32, motion: Motion, place: u32) {
  let kept = f32(place != AFTER_SUBSTEPS);
  setVelocity(body, vec3f(), kept * motion.inverseMass);
  setDeltaPosition(body, vec3f(), kept * motion.inverseInertia);
  freeVelocities[body] = vec4f();
}

// Takes in the overflow constraints' sums, ends one substep and starts the next. Writes only the body's own entries.
fn integrate(item: u32, place: u32) {
  let body = dueAt(item);
  var motion = motionOf(body);
  let start = motion.deltaPosition;
  motion.velocity += takeOverflowSum(body, VELOCITY_SUM);
  if place == AFTER_WARM_START { motion.deltaPosition += takeOverflowSum(body, POSITION_SUM); } else { drift(&motion, place == AFTER_SUBSTEPS); }
  if any(motion.deltaPosition != start) { setDeltaPosition(body, motion.deltaPosition, motion.inverseInertia); }
  if motion.inverseMass != 0.0 {
    if place != AFTER_SUBSTEPS {
      var free = Free(freeVelocities[body].xyz);
      // This keeps an untouched body exact even if the compiler regroups a sum.
      let isUntouched = motion.velocity == free.velocity;
      accelerate(&motion, &free, drives[body], place == AFTER_WARM_START);
      motion.velocity = select(motion.velocity, free.velocity, isUntouched);
      freeVelocities[body] = vec4f(free.velocity, 0.0);
    }
    setVelocity(body, motion.velocity, motion.inverseMass);
  }
  if dueBodies.items[item] != body { hold(body, motion, place); }
}
