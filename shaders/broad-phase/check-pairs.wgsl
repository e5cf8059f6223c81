// The first thread publishes the number of pairs, and halts the step if they did not all fit. To save a dispatch, there is
// also a thread per body, which clears its own colours, bids and count of overflow constraints. That does no harm in a halt.
// No twin: the CPU engine's lists grow as they fill.

#import "../common/counters.wgsl"
#import "../common/step.wgsl"

var<storage, read_write> counters: Counters;
var<storage, read_write> status: Status;
var<storage, read_write> colorMasks: array<u32>;
var<storage, read_write> bids: array<vec2u>;
var<storage, read_write> overflow: array<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var body = thread.x; body < min(plan.bodyCount, arrayLength(&bids)); body += groups.x * WORKGROUP_SIZE) {
    colorMasks[body] = 0;
    bids[body] = vec2u();
    overflow[body] = 0;
  }
  if thread.x == 0 {
    if status.haltedAt == 0 {
      status.pairCount = atomicExchange(&counters.pairs, 0u);
      status.moveCount = atomicLoad(&counters.moves);
      atomicStore(&counters.exclusionBatches, 0u);
      if status.pairCount > plan.pairCapacity { status.haltedAt = plan.tick; }
    }
  }
}
