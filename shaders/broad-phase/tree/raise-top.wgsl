// One workgroup: raises all the levels above level `argument` in turn.

#import "../../common/in-turn.wgsl"
#import "./raise.wgsl"

@compute @workgroup_size(WIDE_GROUP)
fn main(@builtin(local_invocation_index) thread: u32) {
  for (var height = argument; height < plan.pyramidHeight; height++) {
    let lower = levelOf(height);
    for (var index = thread; index < unlessHalted(levelAbove(lower).size); index += WIDE_GROUP) { raise(lower, index); }
    storageBarrier();
  }
}
