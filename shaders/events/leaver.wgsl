#import "../model/fields.wgsl"
#import "./reports.wgsl"

// The report of a body that has LEFT; see `LeaverField` in the CPU twin.
fn leaverReport(id: u32, body: u32, pose: Pose, velocity: vec3f) -> Report {
  var report = bareReport(LEFT, id, body);
  // An f32 holds a cell of up to 2²⁴, and any other without its low 8 bits.
  let base = select(pose.cell, pose.cell & vec2i(-256), abs(pose.cell) > vec2i(1 << 24));
  report.points = vec4f(vec2f(base), vec2f(pose.cell - base) + pose.offset);
  report.normal = pose.rotation;
  report.impulses = velocity;
  return report;
}
