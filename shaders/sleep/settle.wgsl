// One thread per awake body: times its stillness, clears its forces, and takes it out of the world if
// it is out of bounds. Writes only its own entries, and claims a place in the list of leavers atomically.

#import "../common/each.wgsl"
#import "../model/fields.wgsl"

struct Leaver {
  id: u32,
  stepNumber: u32,
}

// A ring, which the host keeps large enough for all that it has not read. Its length is a power of two.
struct Leavers {
  count: atomic<u32>,
  items: array<Leaver>,
}

var<storage, read> properties: array<BodyProperties>;
var<storage, read> velocities: array<vec4f>;
var<storage, read_write> transforms: array<vec4f>;
var<storage, read_write> activities: array<Activity>;
var<storage, read_write> loads: array<Load>;
var<storage, read_write> leavers: Leavers;

// The most that any point of a body is moved by an (x, y, turn).
fn extent(motion: vec3f, reach: f32) -> f32 {
  return length(motion.xy) + abs(motion.z) * reach;
}

fn itemCount() -> u32 {
  return plan.bodyCount;
}

fn run(body: u32) {
  let activity = activities[body];
  if activity.island != AWAKE { return; }
  let own = properties[body];
  let ownStep = plan.substep * f32(plan.substeps) * own.timeScale;
  // Pushing out of an overlap moves a body and leaves it no velocity, so its travel counts too.
  let speed = max(extent(velocities[body].xyz, own.reach), extent(activity.travel, own.reach) / ownStep);
  let isStill = speed <= select(SLEEP_SPEED * plan.unit, 0.0, own.bodyType == KINEMATIC) && own.maySleep != 0;
  let load = loads[body];
  loads[body] = Load(select(load.force, vec3f(), plan.autoClearForces != 0), select(0.0, load.stillTime + ownStep, isStill));

  let origin = transforms[body].xy;
  if any(origin < plan.bounds.xy) || any(origin > plan.bounds.zw) {
    activities[body].island = GONE;
    transforms[body] = vec4f();
    leavers.items[atomicAdd(&leavers.count, 1u) % arrayLength(&leavers.items)] = Leaver(own.id, plan.stepNumber);
  }
}
