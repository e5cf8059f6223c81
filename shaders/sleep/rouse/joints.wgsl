// One thread per joint: rouses the sleepers that it joins to an awake body, or to a static one that was
// moved. Writes only alarms.

#import "../../joints/graph.wgsl"
#import "./disturbed.wgsl"

fn itemCount() -> u32 {
  return plan.jointCount;
}

fn run(slot: u32) {
  if !isInForce(slot) { return; }
  let bodies = bodiesOf(slot);
  let islands = islandsOf(bodies);
  if all(islands >= vec4u(GONE)) { return; }
  var isPulled = any(islands == vec4u(AWAKE));
  for (var i = 0u; i < 4; i++) { isPulled = isPulled || hasMoved(bodies[i]); }
  if !isPulled { return; }
  setAlarms(islands.xy);
  setAlarms(islands.zw);
}
