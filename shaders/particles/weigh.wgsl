// One thread per particle: lists its neighbours, sums its weight, density, surface normal and way out, sets its pressure, and fits the turn of its
// bonds. Of its neighbours it reads only what this kernel never writes. It counts itself on bodies atomically.
// Twin: particles/interact.ts

#import "../model/fields.wgsl"
#import "./body-sums.wgsl"
#import "./bonds.wgsl"
#import "./each-substep.wgsl"
#import "./neighbours.wgsl"

var<storage, read> colliders: array<Collider>;

var<private> sums: vec3i;
var<private> slopes: vec3i;
var<private> squares: i32;
var<private> ownSlot: u32;
var<private> met: u32;
var<private> ownDepth: f32;
var<private> ownGroup: u32;

fn meet(other: u32, weight: f32, normal: vec2f) {
  if met < LISTED_NEIGHBOURS { nears[ownSlot].slots[met] = other; }
  met++;
  sums += quantize(vec3f(-weight * (1.0 - weight) * normal, weight));
  squares += i32(round(weight * weight * QUANTA));
  if ownDepth > 0.0 && extras[other].group == ownGroup {
    slopes += quantize(vec3f(weight * (ownDepth - extras[other].depth) / fluid.diameter * normal, 0.0));
  }
}

fn run(slot: u32) {
  let flags = particles[slot].flags;
  if flags == 0 { return; }
  let extra = &extras[slot];
  sums = vec3i();
  slopes = vec3i();
  squares = 0;
  met = 0;
  ownSlot = slot;
  ownDepth = (*extra).depth;
  ownGroup = (*extra).group;
  meetNeighbours(slot, false);
  var weight = f32(sums.z) / QUANTA;
  var density = f32(squares) / QUANTA;
  if argument == 0 {
    (*extra).formerFixture = (*extra).fixture;
    (*extra).fixture = 0;
  }
  for (var i = 0u; i < (*extra).touchCount; i++) {
    let touch = touches[slot][i];
    let isDynamic = (colliders[touch.collider].flags & ON_DYNAMIC_BODY) != 0;
    let mirrored = min(mirroredOf(touch), select(1.0, MAX_DENSITY_WEIGHT, isDynamic));
    let room = select(0.0, SINKING_SHARE * colliders[touch.collider].innerRadius, isDynamic);
    weight += weightOfTouch(touch);
    density += mirrored * mirrored;
    touches[slot][i].advance += min(SKIN * fluid.diameter - room - touch.gap, fluid.diameter / 2.0);
    if isDynamic && atomicAdd(&bodySums.items[touch.body].count, 1u) == 0 {
      bodySums.items[atomicAdd(&bodySums.growingCount, 1u)].listed = touch.body;
    }
    if i == 0 && touch.gap < fluid.diameter {
      (*extra).touched = touch.collider + 1;
      (*extra).fixture = colliders[touch.collider].fixture + 1;
    }
  }
  let squeeze = 1.0 - sqrt(REST_DENSITY / max(density, REST_DENSITY));
  let strain = select(min(squeeze, max(weight - 1.0, 0.0)), squeeze, (flags & (SPRING | ELASTIC)) != 0);
  let lasting = (*extra).strain;
  let stiffness = select(select(fluid.stiffness, 0.0, (flags & (POWDER | TENSILE)) != 0), 1.0, (flags & STATIC_PRESSURE) != 0);
  nears[slot].count = met;
  nears[slot].weight = weight;
  nears[slot].pressure = clamp(fluid.firmness * stiffness * (strain - RELAXED_SHARE * lasting), 0.0, MAX_PRESSURE);
  (*extra).strain = max(lasting + fluid.relaxation * (strain - lasting), 0.0);
  nears[slot].surface = pack2x16snorm(vec2f(sums.xy) / (SURFACE_RANGE * QUANTA));
  nears[slot].outward = pack2x16float(clamp(ownDepth / fluid.diameter * vec2f(slopes.xy) / QUANTA, vec2f(-6e4), vec2f(6e4)));
  if (*extra).bondRow != 0 { fitBonds(slot, (*extra).bondRow - 1); }
}
