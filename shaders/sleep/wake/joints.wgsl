// One thread per joint: wakes the sleepers that it joins to an awake body, or to a static one that was
// moved. Writes only wake flags.

#import "../../common/each-joint.wgsl"
#import "../../joints/graph.wgsl"
#import "./disturbed.wgsl"

fn run(slot: u32) {
  if !isInForce(slot) { return; }
  let bodies = bodiesOf(slot);
  let islands = islandsOf(bodies);
  if all(islands >= vec4u(LABEL_LIMIT)) { return; }
  var isPulled = any(islands == vec4u(AWAKE));
  for (var i = 0u; i < 4; i++) { isPulled = isPulled || hasMoved(bodies[i]); }
  if !isPulled { return; }
  setWakeFlags(islands.xy);
  setWakeFlags(islands.zw);
}
