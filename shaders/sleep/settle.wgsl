// How a body ends its step. The kernel declares `properties`, `transforms` and `activities`.

#import "../common/step.wgsl"
#import "../model/body-states.wgsl"
#import "./stillness.wgsl"

// For a simulated body that has moved to `origin`: times its stillness, cools it, clears its forces, takes it out of the world if it is
// out of bounds, and notes its news.
fn settle(body: u32, velocity: vec3f, deltaPosition: vec3f, origin: vec2f) {
  if plan.autoClearForces != 0 && any(bodyStates[body].force != vec3f()) { bodyStates[body].force = vec3f(); }
  if plan.allowSleep != 0 {
    let own = properties[body];
    let ownStep = plan.substep * f32(plan.substeps) * own.timeScale;
    // Pushing out of an overlap moves a body and leaves it no velocity, so its delta position counts too.
    let speed = max(extent(velocity, own.reach), extent(deltaPosition, own.reach) / ownStep);
    let stillTime = select(0.0, bodyStates[body].stillTime + ownStep, speed <= speedLimitOf(own) && own.allowSleep != 0);
    bodyStates[body].stillTime = stillTime;
    if stillTime < TIME_TO_SLEEP { setMark(RESTLESS_AT, plan.tick); }
    if markOf(HAS_FROZEN) != 0 { atomicStore(&bodyStates[body].warmth, max(0, atomicLoad(&bodyStates[body].warmth) - 1)); }
  }
  var news = 0u;
  if bodyStates[body].wasAsleep != 0 {
    news = WOKE;
    bodyStates[body].wasAsleep = 0;
  }
  if any(origin < plan.bounds.xy) || any(origin > plan.bounds.zw) {
    activities[body].island = GONE;
    transforms[body] = vec4f();
    news = LEFT;
  }
  setNews(body, news);
}

// Notes the news of a body that was not simulated. If it has any, the next step must clear it.
fn settleIdle(body: u32, island: u32) {
  let state = &bodyStates[body];
  let hasChanged = select(island < LABEL_LIMIT, island == RESTING, (*state).wasAsleep != 0);
  setNews(body, select(0u, select(u32(SLEPT), u32(WOKE), island == RESTING), hasChanged));
  if hasChanged {
    (*state).wasAsleep ^= 1;
    markDue(body, false);
  }
}
