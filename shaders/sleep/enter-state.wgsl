// For the first kernel after the last checkpoint. It declares `activities` and `velocities` as writable.

#import "./wake-flags.wgsl"

// Wakes a body, thaws it or has it rest, as the step has decided. Returns its island.
fn enterState(body: u32) -> u32 {
  let island = activities[body].island;
  let state = stateOf(body);
  if markOf(HAS_FROZEN) != 0 && isFrozen(body) && thaws(body) { atomicStore(&bodyStates[body].warmth, THAW_STEPS); }
  if state != island {
    activities[body] = Activity(select(vec3f(), activities[body].deltaPosition, state == AWAKE), state);
    if state == RESTING {
      velocities[body] = vec4f();
      setMark(MAY_REST, 1);
    } else if island < LABEL_LIMIT {
      bodyStates[body].stillTime = 0.0;
    }
  }
  return state;
}
