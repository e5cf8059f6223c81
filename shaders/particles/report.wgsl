// One thread per particle: reports it if it has left the bounds, or has touched another fixture than in
// the step before. Only appends, atomically.
// Twin: particles/engine.ts

#import "../events/append.wgsl"
#import "./each-particle.wgsl"

fn run(slot: u32) {
  let fixture = extras[slot].fixture;
  let hasArrived = particles[slot].flags != 0 && fixture != 0 && fixture != extras[slot].formerFixture;
  let news = fluid.reports & select(select(0u, PARTICLE_TOUCHED, hasArrived), PARTICLE_LEFT, extras[slot].leftAt == plan.tick);
  if news == 0 { return; }
  var report = bareReport(news, extras[slot].id, extras[slot].touched - 1);
  report.source = fluid.id;
  append(report);
}
