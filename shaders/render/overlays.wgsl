// Lines over the shapes. Corners 0 to 7 have an instance per collider, and the rest one per contact.
// It reads the simulation's own buffers and writes none.

#import "../narrow-phase/contact-list.wgsl"
#import "./placed.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> vertices: array<Vertex>;
var<storage, read> contacts: Contacts;

struct Line {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(flat) color: vec4f,
}

fn outlineBox(corner: u32, slot: u32) -> Line {
  let collider = colliders[slot];
  if collider.vertexCount == 0 || (collider.flags & DISABLED) != 0 { return Line(); }
  var low = vec2f(3e38);
  var high = vec2f(-3e38);
  for (var i = 0u; i < collider.vertexCount; i++) {
    let point = pointInView(collider.body, vertices[collider.firstVertex + i].point);
    low = min(low, point - collider.radius);
    high = max(high, point + collider.radius);
  }
  let around = (corner + 1) / 2 % 4;
  return Line(vec4f(select(low, high, vec2(around == 1 || around == 2, around >= 2)) * view.clipPerMeter, 0.0, 1.0), view.lineColors[BOX_LINE]);
}

// The first four corners are a tick along the normal at each point. The last two lead through the contact from body to body.
fn markContact(corner: u32, item: u32) -> Line {
  let place = entryIndexOf(item);
  if item >= status.manifoldCount || !isSolved(place) { return Line(); }
  let entry = entryAt(place);
  let contact = plainContactAt(place);
  let center = pointInView(entry.bodyB, poses[entry.bodyB].center);
  if corner < 4 {
    let tick = contact.normal * view.metersPerPixel * CONTACT_PIXELS * (f32(corner & 1) - 0.5);
    return Line(vec4f((center + select(contact.anchors.xy, contact.anchors.zw, corner >= 2) + tick) * view.clipPerMeter, 0.0, 1.0), view.lineColors[CONTACT_LINE]);
  }
  let isMovable = (entry.flags & select(u32(MOVABLE_A), u32(MOVABLE_B), corner == 5)) != 0;
  let end = select((contact.anchors.xy + contact.anchors.zw) / 2.0, select(-contact.centerOffset, vec2f(), corner == 5), isMovable);
  var color = vec4f();
  for (var i = 0u; i <= OVERFLOW; i++) { color = select(color, view.lineColors[i], i == colorAt(place)); }
  return Line(vec4f((center + end) * view.clipPerMeter, 0.0, 1.0), color);
}

@vertex
fn placeEnd(@builtin(vertex_index) corner: u32, @builtin(instance_index) item: u32) -> Line {
  if corner < 8 { return outlineBox(corner, item); }
  return markContact(corner - 8, item);
}

@fragment
fn shade(in: Line) -> @location(0) vec4f {
  return in.color;
}
