#import "../broad-phase/pair-list.wgsl"
#import "./state.wgsl"

var<storage, read> impulses: array<Impulses>;
var<storage, read> coldData: array<ColdData>;

// All of a solved contact's normal impulse in this step, N·s. Bounces are always tallied, and iterations only for a report.
fn normalTotalOf(pair: Pair) -> f32 {
  let isTallied = (pair.flags & REPORTED) != 0 && plan.talliesImpulses != 0;
  var totals = select(impulses[pair.constraintIndex].totals, vec2f(), isTallied);
  if isTallied || plan.bounces != 0 { totals += coldData[pair.constraintIndex].totals.xy; }
  return totals.x + totals.y;
}
