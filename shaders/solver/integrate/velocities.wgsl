// One thread per body: starts a substep with forces, damping, the speed limits and the warm start,
// which is the velocity less the free velocity (see the CPU twin). `argument` is 1 in the first
// substep. Writes only its own entries.

#import "../../common/each.wgsl"
#import "../../forces/drive.wgsl"
#import "../leftover-sums.wgsl"
#import "../state.wgsl"

var<storage, read> drives: array<Drive>;
var<storage, read_write> motions: array<Motion>;
var<storage, read_write> freeVelocities: array<vec3f>;

fn itemCount() -> u32 {
  return plan.bodyCount;
}

fn run(body: u32) {
  if motions[body].inverseMass == 0.0 { return; }
  let drive = drives[body];
  let velocity = motions[body].velocity + takeLeftoverSum(body);
  let formerFree = freeVelocities[body];
  let start = select(velocity, formerFree, argument == 1);

  var linear = (start.xy + drive.gain) * drive.linearKept;
  let speed = length(linear);
  if speed > plan.maxSpeed { linear *= plan.maxSpeed / speed; }
  let maxSpin = MAX_SUBSTEP_TURN / plan.substep;
  let free = vec3f(linear, clamp((start.z + drive.spinGain) * drive.angularKept, -maxSpin, maxSpin));
  // The select keeps an untouched body exact even if the compiler regroups the sum.
  motions[body].velocity = select(free + (velocity - formerFree), free, velocity == formerFree);
  freeVelocities[body] = free;
}
