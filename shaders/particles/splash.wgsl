// One thread per particle: adds an explosion's speed to its own velocity.
// Twin: particles/forces.ts

#import "./fluid.wgsl"

struct Splash {
  x: f32,
  y: f32,
  residualX: f32,
  residualY: f32,
  radius: f32,
  inset: f32,
  speed: f32,
  count: u32,
}

var<storage, read> splash: Splash;

fn itemCount() -> u32 {
  return splash.count;
}

fn run(slot: u32) {
  let flags = particles[slot].flags;
  let away = offsetFrom(vec2f(splash.x, splash.y), vec2f(splash.residualX, splash.residualY), slot);
  if flags == 0 || (flags & WALL) != 0 || length(away) == 0.0 { return; }
  particles[slot].velocity += splash.speed * saturate(1.0 - (length(away) - splash.inset) / splash.radius) * normalize(away);
}
