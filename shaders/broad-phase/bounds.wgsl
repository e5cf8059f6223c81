// One thread per collider: plots its course, and moves its fat AABB if that or the collider has reached the box's edge.
// Writes only its own bounds. Running it twice in a tick, as a replay does, changes nothing.
// `argument` is 1 for a query. It then fits only the boxes that the coming step replaces anyway, which a sort may need.

#import "../common/each-collider.wgsl"
#import "../model/fields.wgsl"
#import "../solver/state.wgsl"
#import "./enclose.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;
var<storage, read> activities: array<Activity>;
var<storage, read> velocities: array<vec4f>;
var<storage, read> properties: array<BodyProperties>;
var<storage, read> motions: array<Motion>;
var<storage, read_write> bounds: array<Bounds>;

fn startsAfresh(slot: u32) -> bool {
  return colliders[slot].renewedAt == plan.tick || plan.isShifted != 0;
}

fn fit(slot: u32, island: u32) {
  let collider = colliders[slot];
  let isRenewed = startsAfresh(slot);
  if isAbsent(collider, island) {
    if isRenewed || island == GONE { bounds[slot] = Bounds(EMPTY_BOX, vec3f(), plan.tick); }
    return;
  }

  let pose = poses[collider.body];
  var course = Course();
  if island == AWAKE {
    course = courseOf(collider, pose, plan.lookAhead * properties[collider.body].timeScale * velocities[collider.body].xyz);
  }
  let box = enclose(collider, pose, course);
  let former = bounds[slot];
  if isRenewed || !boxHolds(former.box, box) {
    bounds[slot] = Bounds(vec4f(box.xy - collider.margin, box.zw + collider.margin), course.deltaPosition, plan.tick);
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
  if argument == 1 { isDue = startsAfresh(slot); }
  if isDue { fit(slot, island); }
}
