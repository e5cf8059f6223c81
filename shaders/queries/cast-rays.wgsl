// One thread per ray: walks the tree, nearer child first, for the first collider that the ray hits. Of hits that only
// rounding tells apart, the older fixture's counts, and then its earlier piece's. Writes only its own hit.

#import "../broad-phase/tree/node.wgsl"
#import "../common/each.wgsl"
#import "../common/shrink.wgsl"
#import "../model/query-filter.wgsl"
#import "./cast-ray.wgsl"

// No tree is deeper: each level takes at least one bit of a key or a slot.
const MAX_DEPTH = KEY_BITS + SPACE_BITS + RANK_SLOT_BITS + 3;

// Its origin is `cell + offset`, as a body's is.
struct WorldRay {
  cell: vec2i,
  offset: vec2f,
  path: vec2f,
}

struct Rays {
  count: u32,
  sight: QueryFilter,
  // The rays, and then the hidden keys, each in the cell's x of an item of its own.
  items: array<WorldRay>,
}

struct RayHit {
  normal: vec2f,
  fraction: f32,
  // The slot of the body that was hit, or NONE.
  body: u32,
}

// What a search has found so far.
struct Search {
  // The most that the true fraction of the first hit can be.
  limit: f32,
  hasTie: bool,
  // The oldest collider of those that are tied, or NONE; its hit; and the least that its true fraction can be.
  nearest: u32,
  hit: RayHit,
  earliest: f32,
}

var<storage, read> rays: Rays;
var<storage, read> nodes: array<Node>;
var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;
var<storage, read_write> rayHits: array<RayHit>;

fn hiddenAt(place: u32) -> u32 {
  return u32(rays.items[rays.count + place].cell.x);
}

// What errors on the world's axes can add up to on a body's.
fn spread(rotation: vec2f, errors: vec2f) -> vec2f {
  return abs(rotation.x * errors) + abs(rotation.y * errors.yx);
}

fn toLocal(pose: Pose, ray: WorldRay) -> Ray {
  let relative = vec2f(ray.cell - pose.cell) + (ray.offset - pose.offset);
  // Offsets are under a half, and their rounding stays however near the two origins are.
  let noise = spread(pose.rotation, ROUNDING * (abs(relative) + 0.25));
  return Ray(unrotate(pose.rotation, relative), unrotate(pose.rotation, ray.path), noise, spread(pose.rotation, ROUNDING * ray.path));
}

// Tests the three axes that can separate a ray from a box: x, y and the ray's own normal.
fn meetsRay(box: vec4f, origin: vec2f, path: vec2f) -> bool {
  let rounding = ROUNDING * (abs(origin) + abs(path));
  let relative = box - origin.xyxy + vec4f(-rounding, rounding);
  if !boxesOverlap(relative, vec4f(min(vec2f(), path), max(vec2f(), path))) { return false; }
  return abs(cross2(path, relative.xy + relative.zw)) <= dot(abs(path.yx), relative.zw - relative.xy);
}

fn fixtureHolds(fixture: u32, ray: WorldRay) -> bool {
  let point = vec2f(ray.cell) + ray.offset;
  var index = 0u;
  while index != NONE {
    let node = nodes[index];
    let isMet = boxesOverlap(node.box, point.xyxy);
    let isFound = isMet && isLeaf(index);
    index = select(node.escape, node.child, isMet && !isFound);
    if isFound && colliders[node.child].fixture == fixture {
      let collider = colliders[node.child];
      if holds(collider, toLocal(poses[collider.body], ray).origin) { return true; }
    }
  }
  return false;
}

fn isOlder(collider: Collider, other: u32) -> bool {
  let lead = bitcast<i32>(collider.id - colliders[other].id);
  return lead < 0 || (lead == 0 && collider.childIndex < colliders[other].childIndex);
}

fn visit(slot: u32, ray: WorldRay, found: ptr<function, Search>) {
  let collider = colliders[slot];
  if !sees(rays.sight, slot) { return; }
  let pose = poses[collider.body];
  let local = toLocal(pose, ray);
  let hit = castRay(collider, local);
  if !hit.isFound { return; }
  // How far rounding may have moved the fraction. It stays within the fat AABB, which the search tests.
  let doubt = min(hit.noise / max(-dot(hit.normal, local.path), 1e-18), SPECULATIVE_DISTANCE / 2.0 * unitOf(collider.flags) / length(ray.path));
  if hit.fraction - doubt > (*found).limit { return; }
  if (collider.flags & PIECE_OF_SOLID) != 0 && fixtureHolds(collider.fixture, ray) { return; }
  if rays.sight.heedsOneWay != 0 && (collider.flags & ONE_WAY) != 0 && dot(collider.oneWay, hit.normal) < ONE_WAY_COSINE { return; }

  (*found).limit = min((*found).limit, hit.fraction + doubt);
  let isTied = (*found).nearest != NONE && (*found).earliest <= (*found).limit;
  (*found).hasTie |= isTied;
  if isTied && !isOlder(collider, (*found).nearest) { return; }
  (*found).nearest = slot;
  (*found).hit = RayHit(rotate(pose.rotation, hit.normal), hit.fraction, collider.body);
  (*found).earliest = hit.fraction - doubt;
}

fn search(ray: WorldRay, found: ptr<function, Search>) {
  let origin = vec2f(ray.cell) + ray.offset;
  var stack: array<u32, MAX_DEPTH>;
  // The roots of the two parts.
  stack[1] = nodes[0].escape;
  var depth = 2 * u32(any(ray.path != vec2f()));
  while depth > 0 {
    depth--;
    let node = nodes[stack[depth]];
    if !meetsRay(node.box, origin, (*found).limit * ray.path) { continue; }
    if !isLeaf(stack[depth]) {
      let right = nodes[node.child].escape;
      let between = nodes[right].box / 4.0 - nodes[node.child].box / 4.0;
      let leftIsNearer = dot(ray.path, between.xy + between.zw) > 0.0;
      stack[depth] = select(node.child, right, leftIsNearer);
      stack[depth + 1] = select(right, node.child, leftIsNearer);
      depth += 2;
    } else {
      visit(node.child, ray, found);
    }
  }
}

fn itemCount() -> u32 {
  return rays.count;
}

fn run(index: u32) {
  var found = Search(1.0, false, NONE, RayHit(vec2f(), 1.0, NONE), 0.0);
  // Which hits are tied is certain only once the first is known, so a tie takes a second search.
  for (var searches = 0u; searches <= u32(found.hasTie); searches++) {
    found.nearest = NONE;
    search(rays.items[index], &found);
  }
  rayHits[index] = found.hit;
}
