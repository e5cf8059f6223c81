// One thread per pair: marks it a ghost if another contact of its bucket hides it.
// Writes only its own colour, which no thread reads here.

#import "../../model/fields.wgsl"
#import "./entry.wgsl"

var<storage, read> seams: array<u32>;
var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;
var<storage, read> vertices: array<Vertex>;

// From the surface to the slider.
fn pushOf(entry: u32) -> vec2f {
  return select(-1.0, 1.0, (entry & 1) == 1) * contacts[entry >> 1].normal;
}

// Whether `entry` pushes another way than the face contact `cover`, from a feature behind that face.
fn covers(cover: u32, entry: u32) -> bool {
  let up = pushOf(cover);
  let push = pushOf(entry);
  if contacts[cover >> 1].isCorner != 0 || (contacts[entry >> 1].isCorner == 0 && dot(up, push) > SAME_FACE_COSINE) {
    return false;
  }

  // The height of the face over the origin of the entry's piece of the surface.
  let piece = colliders[select(pairs[entry >> 1].colliderB, pairs[entry >> 1].colliderA, (entry & 1) == 1)];
  let pose = poses[piece.body];
  let anchors = contacts[cover >> 1].anchors;
  let levels = vec2f(dot(up, anchors.xy), dot(up, anchors.zw)) - contacts[cover >> 1].separations / 2.0;
  let level = dot(up, centerFrom(pose.cell, pose.offset, poses[pairs[cover >> 1].bodyB])) + max(levels.x, levels.y)
    + FLUSH_TOLERANCE * plan.unit - piece.radius * dot(up, push);

  // The feature is the piece's foremost vertex along the push, and the edges that face that way.
  let localUp = unrotate(pose.rotation, up);
  let localPush = unrotate(pose.rotation, push);
  var foremost = -3e38;
  var foremostIsAbove = false;
  var before = vertices[piece.firstVertex + piece.vertexCount - 1].normal;
  for (var i = 0u; i < piece.vertexCount; i++) {
    let vertex = vertices[piece.firstVertex + i];
    let isAbove = dot(localUp, vertex.point) > level;
    if isAbove && max(dot(localPush, vertex.normal), dot(localPush, before)) > FACING_COSINE { return false; }
    if dot(localPush, vertex.point) > foremost {
      foremost = dot(localPush, vertex.point);
      foremostIsAbove = isAbove;
    }
    before = vertex.normal;
  }
  return !foremostIsAbove;
}

// Of two contacts that cover each other only the deeper hides the other, so one always remains.
fn hides(cover: u32, entry: u32) -> bool {
  let coverGaps = contacts[cover >> 1].separations;
  let entryGaps = contacts[entry >> 1].separations;
  let excess = min(coverGaps.x, coverGaps.y) - min(entryGaps.x, entryGaps.y);
  return excess < FEATURE_TOLERANCE * plan.unit && covers(cover, entry) && (excess < 0.0 || !covers(entry, cover));
}

fn visit(entry: u32) {
  let key = keyOf(entry);
  for (var link = seams[bucketOf(key)]; link != 0; link = contacts[(link - 1) >> 1].seamLinks[(link - 1) & 1]) {
    let cover = link - 1;
    if cover != entry && all(keyOf(cover) == key) && hides(cover, entry) {
      pairs[entry >> 1].color = GHOST;
      return;
    }
  }
}
