// One workgroup: raises all the levels above level `argument` in turn.

#import "../../common/in-turn.wgsl"
#import "./raise.wgsl"

@compute @workgroup_size(WIDE_GROUP)
fn main(@builtin(local_invocation_index) thread: u32) {
  for (var height = argument; height < plan.pyramidHeight; height++) {
    for (var item = thread; item < unlessHalted(raisedCount(height)); item += WIDE_GROUP) { raise(height, item); }
    storageBarrier();
  }
}
