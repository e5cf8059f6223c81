// One thread per body that particles touch: takes in what they did to it, and clears that. It wakes now, and its
// island in the next step. Writes only its own entries, and sets wake flags atomically.
// Twin: particles/press.ts

#import "../common/each.wgsl"
#import "../model/wake.wgsl"
#import "./body-sums.wgsl"

var<storage, read> properties: array<BodyProperties>;
var<storage, read_write> velocities: array<vec4f>;

fn itemCount() -> u32 {
  return bodySums.listedCount;
}

fn run(item: u32) {
  let body = bodySums.items[item].listed;
  // A substep that the device leaves out finds the list of the one before.
  if atomicExchange(&bodySums.items[body].count, 0u) == 0 { return; }
  var kick = vec4f();
  for (var i = 0u; i < 3; i++) {
    kick[i] = fromFixed(vec2u(atomicExchange(&bodySums.items[body].words[2 * i], 0u), atomicExchange(&bodySums.items[body].words[2 * i + 1], 0u)));
  }
  if activities[body].island == GONE { return; }
  velocities[body] += kick / properties[body].timeScale;
  wake(body, AWAKE, plan.tick + 1);
}
