// One thread per body: makes it a tree of its own. Writes only its own entries.

#import "../../common/each-body.wgsl"
#import "./forest.wgsl"

var<storage, read_write> restless: array<u32>;

fn run(body: u32) {
  atomicStore(&parents[body], keyOf(body));
  restless[body] = 0;
}
