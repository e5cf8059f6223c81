// One instance per joint: three thin quads, from anchor A to anchor B by way of any ground anchors.
// It reads the simulation's own buffers and writes none.

#import "../joints/fields.wgsl"
#import "./placed.wgsl"

var<storage, read> joints: array<Joint>;
var<storage, read> jointReadings: array<JointReading>;

fn endOf(own: Joint, end: u32) -> vec2f {
  let isA = end < 2;
  let isGround = select(own.jointType == PULLEY_JOINT && (end == 1 || end == 2), isA, own.jointType == MOUSE_JOINT);
  if isGround { return vec2f(select(own.cellB, own.cellA, isA) - view.cell) + (select(own.offsetB, own.offsetA, isA) - view.offset); }
  return pointInView(select(own.bodyB, own.bodyA, isA), select(own.anchorB, own.anchorA, isA));
}

@vertex
fn placeCorner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) slot: u32) -> @builtin(position) vec4f {
  let own = joints[slot];
  // These corners coincide, which draws nothing.
  if own.jointType == 0 || own.jointType == GEAR_JOINT || (own.flags & SUSPENDED) != 0 || jointReadings[slot].brokenAt != 0 { return vec4f(); }
  let leg = vertex / 6;
  let corner = vertex % 6 - 2 * u32(vertex % 6 >= 3);
  let start = endOf(own, leg);
  let end = endOf(own, leg + 1);
  let across = perpendicular(end - start) / max(distance(start, end), 1e-18) * view.metersPerPixel * JOINT_PIXELS / 2.0;
  let point = select(start, end, corner >= 2) + select(-across, across, (corner & 1) == 1);
  return vec4f(point * view.clipPerMeter, 0.0, 1.0);
}

@fragment
fn shade() -> @location(0) vec4f {
  return view.jointColor;
}
