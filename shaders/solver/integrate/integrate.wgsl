#import "../../forces/drive.wgsl"
#import "../awake.wgsl"
#import "../overflow.wgsl"
#import "../motions.wgsl"
#import "./limits.wgsl"

var<storage, read> awake: Awake;
var<storage, read> drives: array<Drive>;
var<storage, read_write> freeVelocities: array<vec4f>;

// Takes in the overflow constraints' sums, ends one substep with a move, and starts the next with forces, damping, the speed
// limits and the warm start, which is the velocity less the free velocity (see the CPU twin). Writes only the body's own entries.
fn integrate(body: u32, place: u32) {
  let motion = motionOf(body);
  var velocity = motion.velocity + takeOverflowSum(body, VELOCITY_SUM);
  var moved = plan.substep * limited(velocity, motion.inverseMass);
  if place == AFTER_WARM_START { moved = takeOverflowSum(body, POSITION_SUM); }
  if any(moved != vec3f()) { setDeltaPosition(body, motion.deltaPosition + moved, motion.inverseInertia); }
  if motion.inverseMass != 0.0 {
    if place != AFTER_SUBSTEPS {
      let drive = drives[body];
      let formerFree = freeVelocities[body].xyz;
      let start = select(velocity, formerFree, place == AFTER_WARM_START);
      let spin = (start.z + motion.inverseInertia * drive.twist) * drive.angularKept;
      let free = limited(vec3f((start.xy + drive.gain) * drive.linearKept, spin), motion.inverseMass);
      // The select keeps an untouched body exact even if the compiler regroups the sum.
      velocity = select(free + (velocity - formerFree), free, velocity == formerFree);
      freeVelocities[body] = vec4f(free, 0.0);
    }
    setVelocity(body, velocity, motion.inverseMass);
  }
}
