// One thread per particle: sums its weight, its surface normal and its way out, and fits the turn of its bonds. Of its
// neighbours it reads only what this kernel never writes. It counts itself on bodies atomically.
// Twin: particles/interact.ts

#import "../model/fields.wgsl"
#import "./body-sums.wgsl"
#import "./each-particle.wgsl"
#import "./neighbours.wgsl"

var<storage, read> colliders: array<Collider>;

var<private> sums: vec3i;
var<private> slopes: vec3i;
var<private> ownDepth: f32;
var<private> ownGroup: u32;

fn meet(other: u32, weight: f32, normal: vec2f) {
  sums += quantize(vec3f(-weight * (1.0 - weight) * normal, weight));
  if ownDepth > 0.0 && particles[other].group == ownGroup {
    slopes += quantize(vec3f(weight * (ownDepth - extras[other].depth) / fluid.diameter * normal, 0.0));
  }
}

fn turnOf(own: Particle, row: u32) -> vec2f {
  var sum = vec2f();
  for (var i = 0u; i < MAX_BONDS; i++) {
    let bond = bonds[row][i];
    if isTied(bond) { sum += unrotate(vec2f(bond.restX, bond.restY), spanOf(own, bond.other - 1)); }
  }
  return select(vec2f(1.0, 0.0), sum / max(length(sum), 1e-18), length(sum) > 1e-18);
}

fn run(slot: u32) {
  let own = particles[slot];
  if own.flags == 0 { return; }
  sums = vec3i();
  slopes = vec3i();
  ownDepth = extras[slot].depth;
  ownGroup = own.group;
  meetNeighbours(slot, own.position);
  let extra = &extras[slot];
  var weight = f32(sums.z) / QUANTA;
  if argument == 0 {
    (*extra).formerFixture = (*extra).fixture;
    (*extra).fixture = 0;
  }
  for (var i = 0u; i < (*extra).touchCount; i++) {
    let touch = touches[slot][i];
    weight += weightOfTouch(touch);
    if (colliders[touch.collider].flags & ON_DYNAMIC_BODY) != 0 { atomicAdd(&bodySums[touch.body].count, 1u); }
    if i == 0 && touch.gap < fluid.diameter {
      (*extra).touched = touch.collider + 1;
      (*extra).fixture = colliders[touch.collider].fixture + 1;
    }
  }
  particles[slot].weight = weight;
  (*extra).surface = vec2f(sums.xy) / QUANTA;
  (*extra).outward = ownDepth / fluid.diameter * vec2f(slopes.xy) / QUANTA;
  if (*extra).bondRow != 0 { (*extra).turn = turnOf(own, (*extra).bondRow - 1); }
}
