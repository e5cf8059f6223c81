#import "../drives.wgsl"
#import "../motions.wgsl"
#import "../overflow.wgsl"
#import { accelerate, drift }

// Takes in the overflow constraints' sums, ends one substep and starts the next. Writes only the body's own entries, and leaves its
// velocity to the caller. What contacts have done to a body that is not simulated is taken back, and after the last iteration it is immovable.
fn integrated(body: u32, place: u32) -> Motion {
  var motion = motionOf(body);
  let word = atomicLoad(&overflow[body]);
  if word % IN_FIRST_COLOR > 1 {
    motion.velocity += takeOverflowSum(body, VELOCITY_SUM);
    if place == AFTER_WARM_START { motion.deltaPosition += takeOverflowSum(body, POSITION_SUM); }
  }
  if (word & IS_STILL) != 0 {
    let kept = f32(place != AFTER_SUBSTEPS);
    motion = Motion(vec3f(), kept * motion.inverseMass, vec3f(), kept * motion.inverseInertia);
    setFreeVelocity(body, vec3f());
  } else {
    if place != AFTER_WARM_START { drift(&motion, place == AFTER_SUBSTEPS); }
    if place != AFTER_SUBSTEPS && motion.inverseMass != 0.0 {
      var free = Free(freeVelocityOf(body));
      // This keeps an untouched body exact even if the compiler regroups a sum.
      let isUntouched = motion.velocity == free.velocity;
      accelerate(&motion, &free, driveWith(body, word), place == AFTER_WARM_START);
      motion.velocity = select(motion.velocity, free.velocity, isUntouched);
      setFreeVelocity(body, free.velocity);
    }
  }
  setDeltaPosition(body, motion.deltaPosition, motion.inverseInertia);
  return motion;
}

fn integrate(body: u32, place: u32) {
  let motion = integrated(body, place);
  setVelocity(body, motion.velocity, motion.inverseMass);
}
