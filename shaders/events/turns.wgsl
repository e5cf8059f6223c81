// One thread per listed body: reports the impacts that it had as it went on; see the CPU twin. Only appends, atomically.

#import "../common/each-due.wgsl"
#import "../common/shrink.wgsl"
#import "../model/fields.wgsl"
#import "../solver/detours.wgsl"
#import "./append.wgsl"

var<storage, read> colliders: array<Collider>;

fn runOnBody(body: u32) {
  for (var i = 0u; i < turnCountOf(body); i++) {
    let turn = detours[body].turns[i];
    let heard = plan.reports & (SOLVED | select(0u, HIT, turn.approach > hitThresholdOf(speedScaleOf(colliders[detours[body].collider].flags))));
    var report = bareReport(heard | select(0u, CROSSED, (plan.reports & BEGAN) != 0), turn.obstacle, detours[body].collider);
    report.flags = TOUCHING;
    report.features = u32(NO_FEATURE) << 16;
    report.normal = turn.normal;
    report.points = vec4f(turn.point, 0.0, 0.0);
    report.impulses = vec3f(turn.impulses.x, 0.0, turn.impulses.y);
    report.approaches = vec2f(turn.approach, 0.0);
    if turn.obstacle != NONE && report.kinds != 0 { append(report); }
  }
}
