// How a body ends its step. The kernel declares `transforms` and `activities`.

#import "../common/step.wgsl"
#import "../model/body-states.wgsl"
#import "../model/fields.wgsl"

// The most that any point of a body is moved by an (x, y, turn).
fn extent(motion: vec3f, reach: f32) -> f32 {
  return length(motion.xy) + abs(motion.z) * reach;
}

// For an awake body that has moved to `origin`: times its stillness, clears its forces, takes it out of the world if it is
// out of bounds, and notes its news.
fn settle(body: u32, own: BodyProperties, velocity: vec3f, deltaPosition: vec3f, origin: vec2f) {
  let state = &bodyStates[body];
  let ownStep = plan.substep * f32(plan.substeps) * own.timeScale;
  // Pushing out of an overlap moves a body and leaves it no velocity, so its delta position counts too.
  let speed = max(extent(velocity, own.reach), extent(deltaPosition, own.reach) / ownStep);
  let isStill = speed <= select(own.sleepThreshold, 0.0, own.bodyType == KINEMATIC) && own.allowSleep != 0;
  if plan.autoClearForces != 0 { (*state).force = vec3f(); }
  (*state).stillTime = select(0.0, (*state).stillTime + ownStep, isStill);
  (*state).news = select(0u, WOKE, (*state).wasAsleep != 0);
  (*state).wasAsleep = 0;
  if any(origin < plan.bounds.xy) || any(origin > plan.bounds.zw) {
    activities[body].island = GONE;
    transforms[body] = vec4f();
    (*state).news = LEFT;
  }
}

// Notes the news of a body that took no part in the step.
fn settleIdle(body: u32, island: u32) {
  let state = &bodyStates[body];
  let hasSlept = island < GONE && (*state).wasAsleep == 0;
  if hasSlept || (*state).news != 0 {
    if hasSlept { (*state).wasAsleep = 1; }
    (*state).news = select(0u, SLEPT, hasSlept);
  }
}
