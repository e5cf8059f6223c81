// One thread per body: starts a substep with forces, damping, the speed limits and the warm start,
// which is the velocity less the free velocity (see the CPU twin). `argument` is 1 in the first
// substep. Writes only its own entries.

#import "../../common/each-body.wgsl"
#import "../../forces/drive.wgsl"
#import "../overflow.wgsl"
#import "../motions.wgsl"
#import "./limits.wgsl"

var<storage, read> drives: array<Drive>;
var<storage, read_write> freeVelocities: array<vec4f>;

fn run(body: u32) {
  let motion = motionOf(body);
  if motion.inverseMass == 0.0 { return; }
  let drive = drives[body];
  let velocity = motion.velocity + takeOverflowSum(body);
  let formerFree = freeVelocities[body].xyz;
  let start = select(velocity, formerFree, argument == 1);

  let driven = vec3f((start.xy + drive.gain) * drive.linearKept, (start.z + drive.spinGain) * drive.angularKept);
  let free = limited(driven, motion.inverseMass);
  // The select keeps an untouched body exact even if the compiler regroups the sum.
  setVelocity(body, select(free + (velocity - formerFree), free, velocity == formerFree), motion.inverseMass);
  freeVelocities[body] = vec4f(free, 0.0);
}
