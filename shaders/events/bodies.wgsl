// One thread per body: reports its news. Only appends, atomically.

#import "../common/each.wgsl"
#import "../model/fields.wgsl"
#import "./append.wgsl"

var<storage, read> properties: array<BodyProperties>;
var<storage, read> loads: array<Load>;

fn itemCount() -> u32 {
  return plan.bodyCount;
}

fn run(body: u32) {
  let news = loads[body].news & plan.reports;
  if news >= LEFT || (news != 0 && properties[body].reports != 0) { append(bareReport(news, properties[body].id, 0)); }
}
