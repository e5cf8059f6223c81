// One thread per body: reports it if a kernel took it out of the world in this step. Only appends, atomically.
// Twin: kernels/kernel.ts

#import "../common/each-body.wgsl"
#import "../events/append.wgsl"
#import "../model/fields.wgsl"
#import "./bindings.wgsl"

var<storage, read> properties: array<BodyProperties>;

fn run(body: u32) {
  if bodyRecords.items[body].fateAt == plan.tick { append(bareReport(bodyRecords.items[body].fate, properties[body].id, 0)); }
}
