// One thread per collider: moves its fat AABB if the collider has reached the box's edge.
// Writes only its own bounds. Running it twice in a tick, as a replay does, changes nothing.

#import "../common/each-collider.wgsl"
#import "../math/vec2.wgsl"
#import "../model/fields.wgsl"
#import "./box.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;
var<storage, read> activities: array<Activity>;
var<storage, read> vertices: array<Vertex>;
var<storage, read_write> bounds: array<Bounds>;

fn run(slot: u32) {
  let collider = colliders[slot];
  let isRenewed = collider.renewedAt == plan.tick || plan.isShifted != 0;
  let isGone = activities[collider.body].island == GONE;
  if collider.vertexCount == 0 || (collider.flags & DISABLED) != 0 || isGone {
    if isRenewed || isGone { bounds[slot] = Bounds(EMPTY_BOX, plan.tick); }
    return;
  }

  let transform = transformOf(poses[collider.body]);
  var low = EMPTY_BOX.xy;
  var high = EMPTY_BOX.zw;
  for (var i = 0u; i < collider.vertexCount; i++) {
    let point = rotate(transform.zw, vertices[collider.firstVertex + i].point);
    low = min(low, point);
    high = max(high, point);
  }
  let rounding = ROUNDING * (abs(transform.xy) + max(abs(low), abs(high)));
  let reach = collider.radius + SPECULATIVE_DISTANCE / 2.0 * plan.unit + rounding;
  low += transform.xy - reach;
  high += transform.xy + reach;

  let box = bounds[slot].box;
  if !isRenewed && all(box.xy <= low) && all(box.zw >= high) { return; }
  bounds[slot] = Bounds(vec4f(low - collider.margin, high + collider.margin), plan.tick);
}
