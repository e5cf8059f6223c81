// One thread per body: reports its news. Only appends, atomically.

#import "../common/each-body.wgsl"
#import "../model/body-states.wgsl"
#import "../model/fields.wgsl"
#import "./append.wgsl"

var<storage, read> properties: array<BodyProperties>;

fn run(body: u32) {
  let news = bodyStates[body].news & plan.reports;
  if (news & (LEFT | RAN_AWAY)) != 0 || (news != 0 && properties[body].reports != 0) { append(bareReport(news, properties[body].id, 0)); }
}
