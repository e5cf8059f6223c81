// One thread per collider: plots its course, and moves its fat AABB if that or the collider has reached the box's edge.
// Writes only its own bounds. Running it twice in a tick, as a replay does, changes nothing.

#import "../common/each-collider.wgsl"
#import "../math/vec2.wgsl"
#import "../model/fields.wgsl"
#import "../solver/state.wgsl"
#import "./box.wgsl"
#import "./course.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;
var<storage, read> activities: array<Activity>;
var<storage, read> velocities: array<vec4f>;
var<storage, read> properties: array<BodyProperties>;
var<storage, read> motions: array<Motion>;
var<storage, read> vertices: array<Vertex>;
var<storage, read_write> bounds: array<Bounds>;

fn fit(slot: u32, island: u32) {
  let collider = colliders[slot];
  let isRenewed = collider.renewedAt == plan.tick || plan.isShifted != 0;
  let isGone = island == GONE;
  if collider.vertexCount == 0 || (collider.flags & DISABLED) != 0 || isGone {
    if isRenewed || isGone { bounds[slot] = Bounds(EMPTY_BOX, vec3f(), plan.tick); }
    return;
  }

  let pose = poses[collider.body];
  var course = Course();
  if island == AWAKE {
    course = courseOf(collider, pose, plan.lookAhead * properties[collider.body].timeScale * velocities[collider.body].xyz);
  }
  let transform = transformOf(pose);
  var low = EMPTY_BOX.xy;
  var high = EMPTY_BOX.zw;
  for (var i = 0u; i < collider.vertexCount; i++) {
    let point = rotate(transform.zw, vertices[collider.firstVertex + i].point);
    low = min(low, point);
    high = max(high, point);
  }
  low += (1.0 - course.unseen) * (min(course.deltaPosition.xy, vec2f()) - course.swing);
  high += (1.0 - course.unseen) * (max(course.deltaPosition.xy, vec2f()) + course.swing);
  let rounding = ROUNDING * (abs(transform.xy) + max(abs(low), abs(high)));
  let reach = collider.radius + SPECULATIVE_DISTANCE / 2.0 * plan.unit + rounding;
  low += transform.xy - reach;
  high += transform.xy + reach;

  let former = bounds[slot];
  if isRenewed || !all(former.box.xy <= low) || !all(former.box.zw >= high) {
    bounds[slot] = Bounds(vec4f(low - collider.margin, high + collider.margin), course.deltaPosition, plan.tick);
  } else if any(former.course != course.deltaPosition) {
    bounds[slot].course = course.deltaPosition;
  }
}

fn run(slot: u32) {
  let body = colliders[slot].body;
  let island = activities[body].island;
  var isDue = plan.isNeeded != 0 || island == AWAKE || island == GONE;
  // A body that fell asleep in the last step has moved in it.
  if !isDue { isDue = any(motions[body].deltaPosition != vec3f()) || any(bounds[slot].course != vec3f()); }
  if isDue { fit(slot, island); }
}
