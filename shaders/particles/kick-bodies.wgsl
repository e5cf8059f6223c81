// One thread per body: takes in what the particles did to it, and clears that. It wakes now, and its
// island in the next step. Writes only its own entries, and sets wake flags atomically.
// Twin: particles/press.ts

#import "../common/each-body.wgsl"
#import "../model/wake.wgsl"
#import "./body-sums.wgsl"

var<storage, read> properties: array<BodyProperties>;
var<storage, read_write> velocities: array<vec4f>;

fn run(body: u32) {
  if atomicLoad(&bodySums[body].count) == 0 { return; }
  atomicStore(&bodySums[body].count, 0u);
  var kick = vec4f();
  for (var i = 0u; i < 3; i++) {
    kick[i] = fromFixed(vec2u(atomicExchange(&bodySums[body].words[2 * i], 0u), atomicExchange(&bodySums[body].words[2 * i + 1], 0u)));
  }
  if activities[body].island == GONE { return; }
  velocities[body] += kick / properties[body].timeScale;
  wake(body, AWAKE, plan.tick + 1);
}
