// One workgroup per tile of tallies: replaces each tally with the sum of all before it. A thread
// reads and writes its own run of tallies, and learns the other runs' sums across the barrier.

#import "./item.wgsl"

const RUN = SCAN_TILE / WORKGROUP_SIZE;

var<storage, read> tileTotals: array<u32>;
var<storage, read_write> tallies: array<u32>;

var<workgroup> earlierTiles: atomic<u32>;
var<workgroup> runSums: array<u32, WORKGROUP_SIZE>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
  if status.haltedAt != 0 { return; }
  var earlier = 0u;
  for (var i = thread; i < tile.x; i += WORKGROUP_SIZE) {
    earlier += tileTotals[i];
  }
  atomicAdd(&earlierTiles, earlier);

  let start = tile.x * SCAN_TILE + thread * RUN;
  let end = min(start + RUN, RADIX * blockCount());
  var own = 0u;
  for (var i = start; i < end; i++) {
    own += tallies[i];
  }
  runSums[thread] = own;
  workgroupBarrier();

  var sum = atomicLoad(&earlierTiles);
  for (var other = 0u; other < thread; other++) {
    sum += runSums[other];
  }
  for (var i = start; i < end; i++) {
    let tally = tallies[i];
    tallies[i] = sum;
    sum += tally;
  }
}
