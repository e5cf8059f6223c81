// One workgroup per tile of tallies: writes the tile's total. Threads add atomically before the
// barrier, and one of them writes after it.

#import "./item.wgsl"

var<storage, read> tallies: array<u32>;
var<storage, read_write> tileTotals: array<u32>;

var<workgroup> total: atomic<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
  if status.haltedAt != 0 { return; }
  let end = min((tile.x + 1) * SCAN_TILE, RADIX * blockCount());
  var sum = 0u;
  for (var i = tile.x * SCAN_TILE + thread; i < end; i += WORKGROUP_SIZE) {
    sum += tallies[i];
  }
  atomicAdd(&total, sum);
  workgroupBarrier();
  if thread == 0 { tileTotals[tile.x] = atomicLoad(&total); }
}
