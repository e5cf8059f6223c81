// One thread per body: copies its load to its own record.
// Twin: kernels/body-view.ts

#import "../common/each-body.wgsl"
#import "./bindings.wgsl"

fn run(body: u32) {
  bodyRecords.items[body].load = bitcast<f32>(attributeWords[body]);
}
