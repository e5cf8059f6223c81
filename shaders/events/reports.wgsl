// What a step has to tell; see `ReportField` in the CPU twin.
//
// The kernels that report run last in a step, and change nothing that they read. So if their reports
// do not fit, the host makes room and runs them again, and no report is lost or doubled.

#import "../common/step.wgsl"

struct Report {
  points: vec4f,
  normal: vec2f,
  separations: vec2f,
  impulses: vec3f,
  flags: u32,
  approaches: vec2f,
  a: u32,
  b: u32,
  // Two feature ids each.
  features: u32,
  removed: u32,
  tick: u32,
  kinds: u32,
  source: u32,
}

struct Reports {
  count: atomic<u32>,
  items: array<Report>,
}

// A ring, whose length is a power of two. The order of one step's reports is up to timing; the host sorts them.
var<storage, read_write> reportRing: Reports;
// The contacts of the last step.
var<storage, read_write> listed: Reports;

fn bareReport(kinds: u32, a: u32, b: u32) -> Report {
  return Report(vec4f(), vec2f(), vec2f(), vec3f(), 0, vec2f(), a, b, NONE, NONE, plan.tick, kinds, 0);
}
