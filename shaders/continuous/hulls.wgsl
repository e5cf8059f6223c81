// The hulls along a path.

#import "../narrow-phase/manifold.wgsl"
#import "./path.wgsl"

fn hullAt(path: Path, time: f32) -> Hull {
  let rotation = rotate(path.rotation, rotationOf(time * path.deltaPosition.z));
  let origin = path.center + time * path.deltaPosition.xy - rotate(rotation, path.localCenter);
  let collider = path.collider;
  return Hull(collider.firstVertex, collider.vertexCount, collider.radius, collider.flags, rotation, origin);
}

// A hull of one point. With no rotation, any vertex of the pool lies at its origin.
fn pointHull(point: vec2f) -> Hull {
  return Hull(0, 1, 0.0, 0, vec2f(), point);
}
