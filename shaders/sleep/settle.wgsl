// One thread per body: times its stillness, clears its forces, takes it out of the world if it is out
// of bounds, and notes its news. Writes only its own entries.

#import "../common/each-body.wgsl"
#import "../model/body-states.wgsl"
#import "../model/fields.wgsl"

var<storage, read> properties: array<BodyProperties>;
var<storage, read> velocities: array<vec4f>;
var<storage, read_write> transforms: array<vec4f>;
var<storage, read_write> activities: array<Activity>;

// The most that any point of a body is moved by an (x, y, turn).
fn extent(motion: vec3f, reach: f32) -> f32 {
  return length(motion.xy) + abs(motion.z) * reach;
}

fn run(body: u32) {
  let activity = activities[body];
  let state = &bodyStates[body];
  if activity.island != AWAKE {
    let hasSlept = activity.island < GONE && (*state).wasAsleep == 0;
    if hasSlept { (*state).wasAsleep = 1; }
    if hasSlept || (*state).news != 0 { (*state).news = select(0u, SLEPT, hasSlept); }
    if activity.deltaPosition.z == RUNAWAY_DELTA.z {
      activities[body].deltaPosition = vec3f();
      (*state).news = RAN_AWAY;
    }
    return;
  }
  let own = properties[body];
  let ownStep = plan.substep * f32(plan.substeps) * own.timeScale;
  // Pushing out of an overlap moves a body and leaves it no velocity, so its delta position counts too.
  let speed = max(extent(velocities[body].xyz, own.reach), extent(activity.deltaPosition, own.reach) / ownStep);
  let isStill = speed <= select(SLEEP_SPEED * plan.unit, 0.0, own.bodyType == KINEMATIC) && own.allowSleep != 0;
  if plan.autoClearForces != 0 { (*state).force = vec3f(); }
  (*state).stillTime = select(0.0, (*state).stillTime + ownStep, isStill);
  (*state).news = select(0u, WOKE, (*state).wasAsleep != 0);
  (*state).wasAsleep = 0;

  let origin = transforms[body].xy;
  if any(origin < plan.bounds.xy) || any(origin > plan.bounds.zw) {
    activities[body].island = GONE;
    transforms[body] = vec4f();
    (*state).news = LEFT;
  }
}
