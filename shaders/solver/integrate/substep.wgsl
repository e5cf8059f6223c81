// One thread per body, between two iterations: takes in the overflow constraints' sums, ends one substep with a move,
// and starts the next with forces, damping, the speed limits and the warm start, which is the velocity less the free
// velocity (see the CPU twin). `argument` is AFTER_WARM_START or one of the others. Writes only its own entries.

#import "../../common/each-body.wgsl"
#import "../../forces/drive.wgsl"
#import "../overflow.wgsl"
#import "../motions.wgsl"
#import "./limits.wgsl"

var<storage, read> drives: array<Drive>;
var<storage, read_write> freeVelocities: array<vec4f>;

fn run(body: u32) {
  let motion = motionOf(body);
  let velocity = motion.velocity + takeOverflowSum(body, VELOCITY_SUM);
  var moved = plan.substep * limited(velocity, motion.inverseMass);
  if argument == AFTER_WARM_START { moved = takeOverflowSum(body, POSITION_SUM); }
  if any(moved != vec3f()) { setDeltaPosition(body, motion.deltaPosition + moved, motion.inverseInertia); }
  if motion.inverseMass == 0.0 { return; }
  if argument == AFTER_SUBSTEPS {
    setVelocity(body, velocity, motion.inverseMass);
    return;
  }

  let drive = drives[body];
  let formerFree = freeVelocities[body].xyz;
  let start = select(velocity, formerFree, argument == AFTER_WARM_START);
  let spin = (start.z + motion.inverseInertia * drive.twist) * drive.angularKept;
  let free = limited(vec3f((start.xy + drive.gain) * drive.linearKept, spin), motion.inverseMass);
  // The select keeps an untouched body exact even if the compiler regroups the sum.
  setVelocity(body, select(free + (velocity - formerFree), free, velocity == formerFree), motion.inverseMass);
  freeVelocities[body] = vec4f(free, 0.0);
}
