// One thread per body: turns its own sum into its load, and clears that.

#import "../../common/each-body.wgsl"
#import "./sums.wgsl"

var<storage, read_write> attributeWords: array<u32>;

fn run(body: u32) {
  let sum = fromFixed(vec2u(atomicExchange(&loadSums[body][0], 0u), atomicExchange(&loadSums[body][1], 0u)));
  attributeWords[body] = bitcast<u32>(sum * plan.stepRate / weightOf(body));
}
