// An entry's contact as its surface sees it, and its mates: the other entries of the same slider and surface.

#import "../../common/afresh.wgsl"
#import "../../common/shrink.wgsl"
#import "../burial.wgsl"
#import "./entry.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> poses: array<Pose>;

// The entry's piece of the surface, which with its last bit flipped it names as the slider.
fn pieceOf(entry: u32) -> u32 {
  return sliderOf(entry ^ 1);
}

// Its normal, and then its separations.
fn planeOf(entry: u32) -> vec4f {
  return contacts.tiles[entry / (2 * TILE)].planes[entry / 2 % TILE];
}

fn anchorsOf(entry: u32) -> vec4f {
  return contacts.tiles[entry / (2 * TILE)].anchors[entry / 2 % TILE];
}

fn centerOffsetOf(entry: u32) -> vec2f {
  return contacts.tiles[entry / (2 * TILE)].offsets[entry / 2 % TILE].xy;
}

// From the surface to the slider.
fn pushOf(entry: u32) -> vec2f {
  return select(-1.0, 1.0, (entry & 1) == 1) * planeOf(entry).xy;
}

fn isCorner(entry: u32) -> bool {
  return (flagsOf(entry) & IS_CORNER) != 0;
}

fn isAhead(entry: u32) -> bool {
  return (flagsOf(entry) & AHEAD) != 0;
}

fn isDeep(entry: u32) -> bool {
  let gaps = planeOf(entry).zw;
  return !isCorner(entry) && min(gaps.x, gaps.y) < -WEDGE_DEPTH * unitOf(flagsOf(entry)) && colliders[sliderOf(entry)].vertexCount > 1;
}

// The next entry of the same slider and surface as `entry`, after `mate` or with NONE from the start; or NONE.
fn nextMate(entry: u32, mate: u32) -> u32 {
  let key = keyOf(entry);
  var other = mate;
  loop {
    if other == NONE { other = atomicLoad(&seamBuckets[bucketOf(key)]) - 1; } else { other = seams[other >> 1].links[other & 1] - 1; }
    if other == NONE || (other != entry && all(keyOf(other) == key)) { break; }
  }
  return other;
}

fn siteOfEntry(entry: u32) -> Site {
  let piece = pieceOf(entry);
  let frame = poses[colliders[piece].body];
  // The points are given from B's centre of mass as they meet, and are taken here from the piece's own.
  let toB = select(vec2f(), centerOffsetOf(entry), (entry & 1) == 1);
  let anchors = toB.xyxy + anchorsOf(entry);
  let points = mat2x2f(frame.center + unrotate(frame.rotation, anchors.xy), frame.center + unrotate(frame.rotation, anchors.zw));
  return siteOf(piece, pieceOf(entry ^ 1), unrotate(frame.rotation, pushOf(entry)), points);
}

// Whether the piece of one of its mates buries an entry's feature.
fn isBuried(entry: u32) -> bool {
  let site = siteOfEntry(entry);
  var isFound = false;
  var mate = NONE;
  while colliders[site.piece].vertexCount > 1 && !isFound {
    mate = nextMate(entry, mate);
    if mate == NONE { break; }
    isFound = buries(placeIn(poses[colliders[afresh(site.piece, 2)].body], pieceOf(mate)), site, site.feature, site.isFace);
  }
  return isFound;
}
