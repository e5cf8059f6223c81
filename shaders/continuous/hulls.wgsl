// The hulls along a path.

#import "../narrow-phase/hull-of.wgsl"
#import "./path.wgsl"

fn hullAt(path: Path, time: f32) -> Hull {
  // The compiler can drop these two for a static collider.
  var rotation = path.rotation;
  if path.deltaPosition.z != 0.0 { rotation = rotate(rotation, rotationOf(time * path.deltaPosition.z)); }
  let center = select(path.center, path.center + time * path.deltaPosition.xy, any(path.deltaPosition.xy != vec2f()));
  return hullOf(path.slot, rotation, center - rotate(rotation, path.localCenter));
}

// A hull of one point. With no rotation, any vertex of the pool lies at its origin.
fn pointHull(point: vec2f) -> Hull {
  return Hull(0, 1, 0.0, 0, vec2f(), point);
}
