// One thread per particle: lists it if it may be in a box. It claims its place atomically.
// No twin: on the CPU, the host's tables are always current.

#import "../queries/found.wgsl"
#import "./fluid.wgsl"

struct Search {
  minX: f32,
  minY: f32,
  maxX: f32,
  maxY: f32,
  count: u32,
}

var<storage, read> search: Search;

fn itemCount() -> u32 {
  return search.count;
}

fn run(slot: u32) {
  let box = boxAround(slot, 0.0);
  if particles[slot].flags != 0 && all(vec4f(box.xy, search.minX, search.minY) <= vec4f(search.maxX, search.maxY, box.zw)) {
    addFound(slot);
  }
}
