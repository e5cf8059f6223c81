// One thread per edit: replaces a vertex. The host lists each slot once.
// No twin: the host writes the CPU engine's tables itself.

#import "../common/each.wgsl"
#import "./fields.wgsl"

struct VertexEdit {
  slot: u32,
  vertex: Vertex,
}

struct VertexEdits {
  count: u32,
  items: array<VertexEdit>,
}

var<storage, read> vertexEdits: VertexEdits;
var<storage, read_write> vertices: array<Vertex>;

fn itemCount() -> u32 {
  return vertexEdits.count;
}

fn run(item: u32) {
  vertices[vertexEdits.items[item].slot] = vertexEdits.items[item].vertex;
}
