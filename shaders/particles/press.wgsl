// One thread per particle: what it and the shapes that it touches do to each other. Writes only its own entries, and
// adds to the bodies' sums atomically, in fixed point. Unless barriers have yet to be looked for, it empties its bucket too,
// atomically, which saves a dispatch. The first thread closes the list of touched bodies, which no other reads here.
// Twin: particles/press.ts

#import "../model/fields.wgsl"
#import "./body-sums.wgsl"
#import "./each-substep.wgsl"
#import "./empty-buckets.wgsl"

var<storage, read> velocities: array<vec4f>;
var<storage, read> properties: array<BodyProperties>;

fn addToBody(body: u32, kick: vec3f) {
  for (var i = 0u; i < 3; i++) {
    let words = toFixed(kick[i]);
    let before = atomicAdd(&bodySums.items[body].words[2 * i], words.x);
    atomicAdd(&bodySums.items[body].words[2 * i + 1], words.y + u32(before + words.x < before));
  }
}

fn run(slot: u32) {
  if slot == 0 { bodySums.listedCount = atomicExchange(&bodySums.growingCount, 0u); }
  if fluid.hasBarriers == 0 { emptyBucketsOf(slot); }
  if extras[slot].touchCount == 0 { return; }
  let flags = particles[slot].flags;
  if flags == 0 { return; }
  let keeps = f32((flags & WALL) == 0);
  let critical = fluid.diameter / fluid.substep;
  var velocity = extras[slot].nextVelocity;
  for (var i = 0u; i < extras[slot].touchCount; i++) {
    let touch = touches[slot][i];
    let body = properties[touch.body];
    let motion = body.timeScale * velocities[touch.body];
    let weight = weightOfTouch(touch);
    let apart = velocity - motion.xy - motion.z * perpendicular(touch.arm);
    let approach = -dot(apart, touch.normal);

    let isDynamic = body.inverseMass > 0.0;
    let mirrored = min(mirroredOf(touch), select(1.0, MAX_PRESSING_WEIGHT, isDynamic));
    let dense = min(mirrored, select(1.0, MAX_DENSITY_WEIGHT, isDynamic));
    var kick = critical * (2.0 * mirrored * nears[slot].pressure + fluid.pressureStrength * dense * dense);
    if approach > 0.0 && weight > 0.0 { kick += approach * min(max(fluid.damping * weight, approach / critical), MAX_KICK); }
    kick = max(kick, approach - max(touch.gap - SKIN * fluid.diameter, 0.0) / fluid.substep);
    let company = min(nears[slot].weight - weight, 1.0);
    let grip = select(GRIP * weight * company * abs(cross2(apart, touch.normal)) / critical, 0.0, (flags & SLIDES) != 0);
    let drag = max(min(grip, MAX_KICK), select(0.0, fluid.viscousStrength * weight, (flags & VISCOUS) != 0));
    let effectiveMass = select(1.0, extras[slot].effectiveMass, (flags & RIGID) != 0);
    let load = effectiveMass * f32(atomicLoad(&bodySums.items[touch.body].count)) * fluid.mass;
    // About the centre of mass, of a push and of a drag.
    let levers = vec2f(cross2(touch.arm, touch.normal), dot(touch.arm, touch.normal));
    let shares = effectiveMass / (1.0 + load * (body.inverseMass + body.inverseInertia * levers * levers));
    let change = shares.x * kick * touch.normal - shares.y * drag * (apart + approach * touch.normal);
    if isDynamic {
      let easing = min(SKIN * fluid.diameter - touch.gap, EASING * fluid.diameter);
      let speed = dot(velocity, touch.normal) + min(approach, shares.x * kick);
      touches[slot][i].advance = max(touch.advance, fluid.substep * speed + easing);
      addToBody(touch.body, -fluid.mass * vec3f(body.inverseMass * change, body.inverseInertia * cross2(touch.arm, change)));
    }
    velocity += keeps * change;
  }
  extras[slot].nextVelocity = velocity;
}
