// The kernel declares `colliders`.

#import "./manifold.wgsl"

fn hullOf(slot: u32, rotation: vec2f, origin: vec2f) -> Hull {
  return Hull(colliders[slot].firstVertex, colliders[slot].vertexCount, colliders[slot].radius, colliders[slot].flags, rotation, origin);
}
