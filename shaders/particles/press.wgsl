// What a particle and the shapes that it touches do to each other; see the CPU twin.

#import "../model/fields.wgsl"
#import "./body-sums.wgsl"
#import "./fluid.wgsl"

var<storage, read> velocities: array<vec4f>;
var<storage, read> properties: array<BodyProperties>;

fn addToBody(body: u32, kick: vec3f) {
  for (var i = 0u; i < 3; i++) {
    let words = toFixed(kick[i]);
    let before = atomicAdd(&bodySums[body].words[2 * i], words.x);
    atomicAdd(&bodySums[body].words[2 * i + 1], words.y + u32(before + words.x < before));
  }
}

// Returns its velocity after them.
fn press(slot: u32, particle: Particle, free: vec2f) -> vec2f {
  let keeps = f32((particle.flags & WALL) == 0);
  let critical = fluid.diameter / fluid.substep;
  var velocity = keeps * free;
  for (var i = 0u; i < extras[slot].touchCount; i++) {
    let touch = touches[slot][i];
    let body = properties[touch.body];
    let motion = body.timeScale * velocities[touch.body];
    let weight = weightOfTouch(touch);
    let apart = velocity - motion.xy - motion.z * perpendicular(touch.arm);
    let approach = -dot(apart, touch.normal);

    var kick = critical * weight * (pressureOf(particle) + fluid.pressureStrength * weight);
    if approach > 0.0 && weight > 0.0 { kick += approach * min(max(fluid.damping * weight, approach / critical), MAX_KICK); }
    kick = max(kick, approach - max(touch.gap - SKIN * fluid.diameter, 0.0) / fluid.substep);
    let drag = select(0.0, fluid.viscousStrength * weight, (particle.flags & VISCOUS) != 0);
    let effectiveMass = select(1.0, extras[slot].effectiveMass, (particle.flags & RIGID) != 0);
    let lever = cross2(touch.arm, touch.normal);
    let yielding = f32(atomicLoad(&bodySums[touch.body].count)) * fluid.mass * (body.inverseMass + body.inverseInertia * lever * lever);
    let change = effectiveMass / (1.0 + effectiveMass * yielding) * (kick * touch.normal - drag * (apart + approach * touch.normal));
    velocity += keeps * change;
    if body.inverseMass != 0.0 {
      addToBody(touch.body, -fluid.mass * vec3f(body.inverseMass * change, body.inverseInertia * cross2(touch.arm, change)));
    }
  }
  return velocity;
}
