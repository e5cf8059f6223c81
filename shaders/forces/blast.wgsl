// One thread per collider that is its body's only one, and one per body that has several, whose colliders the host lists.
// So each body has one writer, and its fixtures are added up in their order. It sets wake flags atomically.

#import "../common/each.wgsl"
#import "../model/wake.wgsl"

struct Listed {
  collider: u32,
  // In a body's first entry, how many it has. Else 0.
  count: u32,
}

struct Blast {
  // Its position, split as a pose is.
  cell: vec2i,
  offset: vec2f,
  radius: f32,
  impulse: f32,
  mask: u32,
  tick: u32,
  colliderCount: u32,
  listedCount: u32,
  items: array<Listed>,
}

var<storage, read> blast: Blast;
var<storage, read> colliders: array<Collider>;
var<storage, read> vertices: array<Vertex>;
var<storage, read> poses: array<Pose>;
var<storage, read> properties: array<BodyProperties>;
var<storage, read_write> velocities: array<vec4f>;

fn colliderAt(item: u32) -> Collider {
  if item < blast.colliderCount { return colliders[item]; }
  return colliders[blast.items[item - blast.colliderCount].collider];
}

// The point of a collider that is nearest to `center`, with their distance as z. From inside, its centroid.
fn nearestOn(collider: Collider, center: vec2f) -> vec3f {
  var isInside = collider.vertexCount > 2;
  var way = vec2f(1e18);
  var start = vertices[collider.firstVertex + collider.vertexCount - 1];
  for (var i = 0u; i < collider.vertexCount; i++) {
    let end = vertices[collider.firstVertex + i];
    let relative = center - start.point;
    let edge = end.point - start.point;
    let toEdge = saturate(dot(edge, relative) / max(dot(edge, edge), 1e-30)) * edge - relative;
    if dot(toEdge, toEdge) < dot(way, way) { way = toEdge; }
    isInside = isInside && dot(start.normal, relative) <= 0.0;
    start = end;
  }
  let gap = length(way) - collider.radius;
  if isInside || gap <= 0.0 { return vec3f(collider.centroid, 0.0); }
  return vec3f(center + gap * normalize(way), gap);
}

// The width of some colliders, seen along `away`.
fn widthOf(first: u32, end: u32, away: vec2f) -> f32 {
  var span = vec2f(3e38, -3e38);
  for (var item = first; item < end; item++) {
    let collider = colliderAt(item);
    for (var i = 0u; i < collider.vertexCount; i++) {
      let across = cross2(away, vertices[collider.firstVertex + i].point);
      span = vec2f(min(span.x, across - collider.radius), max(span.y, across + collider.radius));
    }
  }
  return span.y - span.x;
}

fn pushBody(body: u32, start: u32, end: u32) {
  let pose = poses[body];
  let center = unrotate(pose.rotation, vec2f(blast.cell - pose.cell) + (blast.offset - pose.offset));
  var item = start;
  while item < end {
    let first = item;
    let own = colliderAt(first);
    var nearest = vec3f(center, blast.radius);
    while item < end && colliderAt(item).fixture == own.fixture {
      let candidate = nearestOn(colliderAt(item), center);
      if candidate.z < nearest.z { nearest = candidate; }
      item++;
    }
    if (own.flags & (SENSOR | DISABLED)) == 0 && reaches(blast.mask, own.category) && any(nearest.xy != center) {
      let away = normalize(nearest.xy - center);
      let impulse = away * (blast.impulse * widthOf(first, item, away) * (1.0 - nearest.z / blast.radius));
      let spin = properties[body].inverseInertia * cross2(nearest.xy - pose.center, impulse);
      velocities[body] += vec4f(properties[body].inverseMass * rotate(pose.rotation, impulse), spin, 0.0);
      wake(body, AWAKE, blast.tick);
    }
  }
}

fn itemCount() -> u32 {
  return blast.colliderCount + blast.listedCount;
}

fn run(item: u32) {
  let collider = colliderAt(item);
  var count = u32((collider.flags & HAS_SIBLINGS) == 0);
  if item >= blast.colliderCount { count = blast.items[item - blast.colliderCount].count; }
  if count > 0 && (collider.flags & ON_DYNAMIC_BODY) != 0 {
    let island = activities[collider.body].island;
    if island == AWAKE || island < GONE { pushBody(collider.body, item, item + count); }
  }
}
