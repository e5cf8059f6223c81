// The contacts that strike at one instant. Twin: solver/collision.ts

#import { advanceBlow }

// The first stands for all that cannot yield.
var<private> movers: array<Mover, MAX_BLOWS + 2>;
var<private> blows: array<Blow, MAX_BLOWS>;
var<private> blowCount: u32;

// Leaves each blow's impulses, and each mover's change of velocity. Slower points than `threshold` do not bounce.
fn solveCollision(threshold: f32) {
  var collision = Collision(threshold, 0.0, 0.0, 0.0, vec2f(), vec2f());
  var iteration = 0u;
  for (var stage = 0u; stage <= CAP_STAGE; stage += u32(iteration == 0)) {
    collision.unrest = 0.0;
    for (var i = 0u; i < blowCount; i++) {
      var blow = blows[i];
      var a = movers[blow.moverA];
      var b = movers[blow.moverB];
      advanceBlow(&blow, &a, &b, &collision, stage);
      blows[i] = blow;
      movers[blow.moverA] = a;
      movers[blow.moverB] = b;
    }
    iteration = select(0u, (iteration + 1) % COLLISION_ITERATIONS, collision.unrest > 0.0);
  }
}
