// One thread per collider: raises its body's radius in `world.gpu.info`, atomically. Positive floats order as their bits do.
// No twin: only a GPU world has buffers to show.

#import "../common/each-collider.wgsl"
#import "../model/fields.wgsl"

var<storage, read> colliders: array<Collider>;
var<storage, read> vertices: array<Vertex>;
var<storage, read_write> bodyInfo: array<array<atomic<u32>, 2>>;

fn run(slot: u32) {
  let collider = colliders[slot];
  var radius = 0.0;
  for (var i = 0u; i < collider.vertexCount; i++) {
    radius = max(radius, length(vertices[collider.firstVertex + i].point) + collider.radius);
  }
  if radius > 0.0 && atomicLoad(&bodyInfo[collider.body][0]) != 0 { atomicMax(&bodyInfo[collider.body][1], bitcast<u32>(radius)); }
}
