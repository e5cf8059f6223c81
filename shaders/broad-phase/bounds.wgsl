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

fn plotCourse(slot: u32, center: vec2f, isAwake: bool) -> Course {
  let body = colliders[slot].body;
  var course: Course;
  if isAwake { course = courseOf(slot, center, plan.lookAhead * properties[body].timeScale * velocities[body].xyz); }
  let former = colliders[slot].flags;
  let flags = (former & ~HAS_COURSE) | select(0u, HAS_COURSE, any(course.deltaPosition != vec3f()));
  if ((flags | former) & HAS_COURSE) != 0 { colliders[slot].course = course.deltaPosition; }
  if flags != former { colliders[slot].flags = flags; }
  return course;
}

fn fit(slot: u32) {
  let island = activities[colliders[slot].body].island;
  let former = bounds[slot].box;
  var moves = plan.isShifted != 0;
  if plan.hasEdits != 0 { moves |= colliders[slot].renewedAt == plan.tick; }
  if argument == 0 || moves {
    var box = EMPTY_BOX;
    if isAbsent(slot, island) {
      moves |= !isEmpty(former);
    } else {
      let pose = poses[colliders[slot].body];
      box = enclose(slot, pose, plotCourse(slot, pose.center, island == AWAKE));
      moves |= !boxHolds(former, box);
    }
    if moves {
      bounds[slot].box = grown(box, min(MARGIN_PER_SIZE * colliders[slot].size, MAX_MARGIN * plan.unit));
      bounds[slot].movedAt = plan.tick;
    }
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
