// One thread per body: keeps what "beforeStep" kernels are about to change of it, in case the step is refused.
// If `argument` is 1 that has happened, and it puts those values back. Writes only its own entries.
// Twin: kernels/undo-log.ts

#import "../common/each-body.wgsl"
#import "../model/body-states.wgsl"
#import "../model/fields.wgsl"
#import "./bindings.wgsl"

struct FormerBody {
  pose: Pose,
  activity: Activity,
  velocity: vec3f,
  isDoomed: u32,
  force: vec3f,
  stillTime: f32,
  // Any body's kernel may set these two. The rest are of the step whose tick is `keptAt`.
  wakeFlags: vec2u,
  keptAt: u32,
  warmth: i32,
}

var<storage, read_write> poses: array<Pose>;
var<storage, read_write> velocities: array<vec4f>;
var<storage, read_write> transforms: array<vec4f>;
var<storage, read_write> activities: array<Activity>;
var<storage, read_write> formerBodies: array<FormerBody>;

fn keep(body: u32) {
  let wakeFlags = vec2u(wakeFlagOf(2 * body), wakeFlagOf(2 * body + 1));
  let state = &bodyStates[body];
  formerBodies[body].wakeFlags = wakeFlags;
  if (bodyRecords.items[body].flags & (RECORD_GONE | (RECORD_AWAKE - 1))) == 0 { return; }
  formerBodies[body] = FormerBody(
    poses[body], activities[body], velocities[body].xyz, (*state).isDoomed, (*state).force, (*state).stillTime,
    wakeFlags, plan.tick, atomicLoad(&(*state).warmth),
  );
}

fn putBack(body: u32) {
  let former = formerBodies[body];
  setWakeFlag(2 * body, former.wakeFlags.x);
  setWakeFlag(2 * body + 1, former.wakeFlags.y);
  if former.keptAt != plan.tick { return; }
  poses[body] = former.pose;
  transforms[body] = transformOf(former.pose);
  activities[body] = former.activity;
  velocities[body] = vec4f(former.velocity, 0.0);
  bodyStates[body].isDoomed = former.isDoomed;
  bodyStates[body].force = former.force;
  bodyStates[body].stillTime = former.stillTime;
  atomicStore(&bodyStates[body].warmth, former.warmth);
}

fn run(body: u32) {
  if argument == 0 { keep(body); } else { putBack(body); }
}
