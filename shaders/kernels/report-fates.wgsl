// One thread per body: reports it if a kernel took it out of the world in this step. Only appends, atomically.
// Twin: kernels/kernel.ts

#import "../common/each-body.wgsl"
#import "../events/append.wgsl"
#import "../events/leaver.wgsl"
#import "./bindings.wgsl"
#import "./pose.wgsl"

var<storage, read> properties: array<BodyProperties>;
var<storage, read> poses: array<Pose>;

fn run(body: u32) {
  if bodyRecords.items[body].fateAt == plan.tick {
    // What "afterStep" kernels have written is still only in the record.
    let record = bodyRecords.items[body];
    var report = leaverReport(properties[body].id, body, writtenPose(poses[body], record), vec3f(record.velocity, record.spin));
    report.kinds = record.fate;
    append(report);
  }
}
