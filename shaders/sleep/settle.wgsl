// One thread per body: times its stillness, clears its forces, takes it out of the world if it is out
// of bounds, and notes its news. Writes only its own entries.

#import "../common/each.wgsl"
#import "../model/fields.wgsl"

var<storage, read> properties: array<BodyProperties>;
var<storage, read> velocities: array<vec4f>;
var<storage, read_write> transforms: array<vec4f>;
var<storage, read_write> activities: array<Activity>;
var<storage, read_write> loads: array<Load>;

// The most that any point of a body is moved by an (x, y, turn).
fn extent(motion: vec3f, reach: f32) -> f32 {
  return length(motion.xy) + abs(motion.z) * reach;
}

fn itemCount() -> u32 {
  return plan.bodyCount;
}

fn run(body: u32) {
  let activity = activities[body];
  var load = loads[body];
  if activity.island != AWAKE {
    let hasSlept = activity.island < GONE && load.wasAsleep == 0;
    if hasSlept { loads[body].wasAsleep = 1; }
    if hasSlept || load.news != 0 { loads[body].news = select(0u, SLEPT, hasSlept); }
    if activity.travel.z == RUNAWAY_TRAVEL.z {
      activities[body].travel = vec3f();
      loads[body].news = RAN_AWAY;
    }
    return;
  }
  let own = properties[body];
  let ownStep = plan.substep * f32(plan.substeps) * own.timeScale;
  // Pushing out of an overlap moves a body and leaves it no velocity, so its travel counts too.
  let speed = max(extent(velocities[body].xyz, own.reach), extent(activity.travel, own.reach) / ownStep);
  let isStill = speed <= select(SLEEP_SPEED * plan.unit, 0.0, own.bodyType == KINEMATIC) && own.maySleep != 0;
  if plan.autoClearForces != 0 { load.force = vec3f(); }
  load.stillTime = select(0.0, load.stillTime + ownStep, isStill);
  load.news = select(0u, WOKE, load.wasAsleep != 0);
  load.wasAsleep = 0;

  let origin = transforms[body].xy;
  if any(origin < plan.bounds.xy) || any(origin > plan.bounds.zw) {
    activities[body].island = GONE;
    transforms[body] = vec4f();
    load.news = LEFT;
  }
  loads[body] = load;
}
