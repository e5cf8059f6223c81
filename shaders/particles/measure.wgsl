// A particle against a collider, as that was at the start of substep `argument`.

#import "../broad-phase/tree/search.wgsl"
#import "../continuous/hulls.wgsl"
#import "../narrow-phase/separation.wgsl"
#import "../model/filter.wgsl"
#import "../narrow-phase/one-way.wgsl"
#import "./pose.wgsl"

// Its body is NONE unless the particle meets the collider. `kind` is SENSOR, or 0 for solids.
fn measure(slot: u32, kind: u32, pose: Pose) -> Touch {
  var touch = Touch(vec2f(), vec2f(), 0.0, 0.0, NONE, slot);
  if (colliders[slot].flags & SENSOR) != kind || !passesFilter(slot, fluid.category, fluid.mask, fluid.group) { return touch; }
  let rewind = 1.0 - f32(argument) / f32(fluid.substeps);
  let path = pathOf(slot, pose, -1.0);
  let hull = hullAt(path, rewind);
  let separation = separationOf(hull, pointHull(vec2f()));
  if kind == 0 && (hull.flags & ONE_SIDED) != 0 && dot(separation.normal, normalOf(hull, 0)) < 0.0 { return touch; }
  if kind == 0 && (hull.flags & ONE_WAY) != 0 && (separation.gap <= 0.0 || !isSolidToward(path.slot, path.rotation, separation.normal)) { return touch; }
  touch.normal = separation.normal;
  touch.gap = separation.gap;
  touch.arm = -separation.gap * separation.normal - (path.center + rewind * path.deltaPosition.xy);
  touch.advance = -dot(touch.normal, path.deltaPosition.xy + path.deltaPosition.z * perpendicular(touch.arm)) / f32(fluid.substeps);
  touch.body = colliders[path.slot].body;
  return touch;
}
