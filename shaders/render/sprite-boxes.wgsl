// One thread per collider: grows its body's box, in the body's frame, to hold it. The twin is `measureBoxes` in
// src/render/canvas-sprites.ts. A body's colliders share its box only through `atomicMax`, so their order cannot matter.

#import "../model/fields.wgsl"
#import "./frames.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> vertices: array<Vertex>;
// For each body, the keys of -min.x, -min.y, max.x and max.y. It starts as zeros.
var<storage, read_write> spriteBoxes: array<atomic<u32>>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn measureBoxes(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var slot = thread.x; slot < view.colliderCount; slot += groups.x * WORKGROUP_SIZE) {
    let collider = colliders[slot];
    if collider.vertexCount == 0 || (collider.flags & DISABLED) != 0 || !hasSprite(collider.body) { continue; }
    var sides = vec4f(-3e38);
    for (var i = 0u; i < collider.vertexCount; i++) {
      let point = vertices[collider.firstVertex + i].point;
      sides = max(sides, vec4f(-point, point) + collider.radius);
    }
    for (var i = 0u; i < 4; i++) { atomicMax(&spriteBoxes[4 * collider.body + i], keyOfFloat(sides[i])); }
  }
}
