// One thread per collider: lists its body if it meets a region. It claims its place atomically, and the host sorts the list.
// One test of each collider costs less than bringing the tree up to date would.
// Twin: queries/query-tree.ts

#import "../common/each-collider.wgsl"
#import "../model/query-filter.wgsl"
#import "../narrow-phase/separation.wgsl"
#import "./cast-ray.wgsl"
#import "./found.wgsl"

struct Piece {
  firstVertex: u32,
  vertexCount: u32,
  radius: f32,
}

struct Region {
  // Of the point or the shape, and of the two corners of the box around it.
  pose: Pose,
  low: Pose,
  high: Pose,
  sight: QueryFilter,
  isPoint: u32,
  // A shape's. A box and a point have none.
  pieceCount: u32,
  // After the pieces, each has a hidden key for its first vertex.
  items: array<Piece>,
}

var<storage, read> region: Region;
var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;
var<storage, read> activities: array<Activity>;

fn hiddenAt(place: u32) -> u32 {
  return region.items[region.pieceCount + place].firstVertex;
}

fn meetsBox(own: Hull, pose: Pose) -> bool {
  var low = vec2f(3e38);
  var high = vec2f(-3e38);
  for (var i = 0u; i < own.count; i++) {
    low = min(low, pointOf(own, i) - own.radius);
    high = max(high, pointOf(own, i) + own.radius);
  }
  return all(vec4f(low, displacement(pose, region.low)) <= vec4f(displacement(pose, region.high), high));
}

fn run(slot: u32) {
  let collider = colliders[slot];
  let isThere = collider.vertexCount != 0 && (collider.flags & DISABLED) == 0 && activities[collider.body].island != GONE;
  let pose = poses[collider.body];
  let own = Hull(collider.firstVertex, collider.vertexCount, collider.radius, 0, pose.rotation, vec2f());
  if isThere && sees(region.sight, slot) && meetsBox(own, pose) {
    let origin = displacement(pose, region.pose);
    var isMet = region.pieceCount == 0 && (region.isPoint == 0 || holds(collider, unrotate(pose.rotation, origin)));
    for (var i = 0u; i < region.pieceCount && !isMet; i++) {
      let piece = region.items[i];
      isMet = separationOf(own, Hull(piece.firstVertex, piece.vertexCount, piece.radius, 0, region.pose.rotation, origin)).gap <= 0.0;
    }
    if isMet { addFound(collider.body); }
  }
}
