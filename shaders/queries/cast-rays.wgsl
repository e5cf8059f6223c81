// One thread per ray: walks the tree, nearer child first, for the first collider that the ray hits.
// Writes only its own hit.

#import "../broad-phase/tree/node.wgsl"
#import "../common/each.wgsl"
#import "../model/query-filter.wgsl"
#import "./cast-ray.wgsl"

// No tree is deeper: each level takes at least one bit of a key or a slot.
const MAX_DEPTH = KEY_BITS + SPACE_BITS + RANK_SLOT_BITS + 2;

struct Rays {
  count: u32,
  sight: QueryFilter,
  // The bits of x1, y1, x2 and y2 of each ray, and then the hidden keys.
  items: array<vec4u>,
}

var<storage, read> rays: Rays;
var<storage, read> nodes: array<Node>;
var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;
var<storage, read_write> rayHits: array<RayHit>;

fn hiddenAt(place: u32) -> u32 {
  return rays.items[rays.count + place / 4][place % 4];
}

fn toLocal(pose: Pose, point: vec2f) -> vec2f {
  return unrotate(pose.rotation, (point - vec2f(pose.cell)) - pose.offset);
}

// Tests the three axes that can separate a ray from a box: x, y and the ray's own normal.
fn meetsRay(box: vec4f, origin: vec2f, path: vec2f) -> bool {
  if !boxesOverlap(box, vec4f(min(origin, origin + path), max(origin, origin + path))) { return false; }
  let relative = box - origin.xyxy;
  return abs(cross2(path, relative.xy + relative.zw)) <= dot(abs(path.yx), relative.zw - relative.xy);
}

fn fixtureHolds(fixture: u32, point: vec2f) -> bool {
  var index = 0u;
  while index != NONE {
    let node = nodes[index];
    let isMet = boxesOverlap(node.box, point.xyxy);
    let isLeaf = index >= firstLeaf();
    index = select(node.escape, node.child, isMet && !isLeaf);
    if isMet && isLeaf && colliders[node.child].fixture == fixture {
      let collider = colliders[node.child];
      if holds(collider, toLocal(poses[collider.body], point)) { return true; }
    }
  }
  return false;
}

fn itemCount() -> u32 {
  return rays.count;
}

fn run(index: u32) {
  let origin = bitcast<vec2f>(rays.items[index].xy);
  let path = bitcast<vec2f>(rays.items[index].zw) - origin;
  var nearest = RayHit(vec2f(), 1.0, NONE);
  var stack: array<u32, MAX_DEPTH>;
  var depth = u32(plan.colliderCount > 0 && any(path != vec2f()));
  while depth > 0 {
    depth--;
    let node = nodes[stack[depth]];
    if !meetsRay(node.box, origin, nearest.fraction * path) { continue; }
    if stack[depth] < firstLeaf() {
      let right = nodes[node.child].escape;
      let between = nodes[right].box / 4.0 - nodes[node.child].box / 4.0;
      let leftIsNearer = dot(path, between.xy + between.zw) > 0.0;
      stack[depth] = select(node.child, right, leftIsNearer);
      stack[depth + 1] = select(right, node.child, leftIsNearer);
      depth += 2;
      continue;
    }
    let collider = colliders[node.child];
    if !sees(rays.sight, collider) { continue; }
    let pose = poses[collider.body];
    let hit = castRay(collider, toLocal(pose, origin), unrotate(pose.rotation, path), nearest.fraction);
    if hit.body == NONE || ((collider.flags & PIECE_OF_SOLID) != 0 && fixtureHolds(collider.fixture, origin)) { continue; }
    if rays.sight.heedsOneWay != 0 && (collider.flags & ONE_WAY) != 0 && dot(collider.oneWay, hit.normal) < ONE_WAY_COSINE { continue; }
    nearest = RayHit(rotate(pose.rotation, hit.normal), hit.fraction, hit.body);
  }
  rayHits[index] = nearest;
}
