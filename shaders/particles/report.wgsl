// One thread per particle: reports it if it has left the bounds, or has come to another fixture or sensor than in
// the step before. Only appends, atomically.
// Twin: particles/engine.ts

#import "../events/append.wgsl"
#import "./each-particle.wgsl"

fn tell(kind: u32, slot: u32, collider: u32) {
  if (fluid.reports & kind) == 0 { return; }
  var report = bareReport(kind, extras[slot].id, collider);
  report.source = fluid.id;
  append(report);
}

fn run(slot: u32) {
  if extras[slot].leftAt == plan.tick { tell(PARTICLE_LEFT, slot, extras[slot].touched - 1); }
  if particles[slot].flags == 0 { return; }
  let fixture = extras[slot].fixture;
  if fixture != 0 && fixture != extras[slot].formerFixture { tell(PARTICLE_TOUCHED, slot, extras[slot].touched - 1); }
  if (fluid.reports & PARTICLE_SENSED) == 0 { return; }
  let sense = senses[slot];
  if sense.sensor != 0 && sense.sensor != sense.formerSensor { tell(PARTICLE_TOUCHED, slot, sense.collider - 1); }
}
