// One thread per listed collider, and per one that has no leaf yet: plots its course, and moves its fat AABB if that or the collider
// has reached the box's edge. Writes only its own entries. Running it twice in a tick, as a replay does, changes nothing.
// `argument` is 1 for a query. It then fits only the boxes that the coming step replaces anyway, which a sort may need.

#import "../common/each.wgsl"
#import "../model/fields.wgsl"
#import "./enclose.wgsl"
#import "./tree/listed.wgsl"
#import "./tree/search.wgsl"

var<storage, read> poses: array<Pose>;
var<storage, read> activities: array<Activity>;
var<storage, read> velocities: array<vec4f>;
var<storage, read> properties: array<BodyProperties>;
var<storage, read_write> colliders: array<Collider>;
var<storage, read_write> bounds: array<Bounds>;

fn fit(slot: u32) {
  let collider = colliders[slot];
  let island = activities[collider.body].island;
  let former = bounds[slot].box;
  var moves = collider.renewedAt == plan.tick || plan.isShifted != 0;
  if argument == 1 && !moves { return; }
  var box = EMPTY_BOX;
  if isAbsent(collider, island) {
    moves |= !isEmpty(former);
  } else {
    let pose = poses[collider.body];
    var course = Course();
    if island == AWAKE {
      course = courseOf(collider, pose, plan.lookAhead * properties[collider.body].timeScale * velocities[collider.body].xyz);
    }
    if any(collider.course != course.deltaPosition) { colliders[slot].course = course.deltaPosition; }
    let needed = enclose(collider, pose, course);
    moves |= !boxHolds(former, needed);
    box = grown(needed, min(MARGIN_PER_SIZE * collider.size, MAX_MARGIN * plan.unit));
  }
  if moves {
    bounds[slot].box = box;
    bounds[slot].movedAt = plan.tick;
  }
}

fn itemCount() -> u32 {
  return select(plan.newSlotCount + listedLeafCount(FIT_LIST), plan.colliderCount, plan.listsAll != 0);
}

fn run(item: u32) {
  var slot = item;
  if plan.listsAll == 0 {
    slot += plan.firstNewSlot;
    if item >= plan.newSlotCount { slot = listedColliderOf(FIT_LIST, listedLeafAt(FIT_LIST, item - plan.newSlotCount)); }
  }
  if slot < plan.colliderCount { fit(slot); }
}
