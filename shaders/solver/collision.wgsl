// Solves the contacts that strike at one instant; see the CPU twin. The three components of a blow's vectors are its rows.

#import "../math/vec2.wgsl"
#import "./state.wgsl"

struct Mover {
  response: vec3f,
  // What the collision has added to its velocity.
  change: vec3f,
}

struct Blow {
  moverA: u32,
  moverB: u32,
  normal: vec2f,
  armsA: vec3f,
  friction: f32,
  armsB: vec3f,
  restitution: f32,
  // The speeds before the collision, m/s.
  starts: vec3f,
  // The caller sets 1 for each row that is active. Then they are the masses of those that may change, kg.
  masses: vec3f,
  impulses: vec3f,
  least: vec2f,
}

// The first stands for all that cannot yield.
var<private> movers: array<Mover, MAX_BLOWS + 2>;
var<private> blows: array<Blow, MAX_BLOWS>;
var<private> blowCount: u32;

// How fast B's side of the three rows moves away from A's.
fn rowSpeeds(normal: vec2f, armsA: vec3f, armsB: vec3f, a: vec3f, b: vec3f) -> vec3f {
  let linear = b.xy - a.xy;
  return vec3f(vec2f(dot(normal, linear)), cross2(normal, linear)) + armsB * b.z - armsA * a.z;
}

fn speedsOf(blow: Blow) -> vec3f {
  return blow.starts + rowSpeeds(blow.normal, blow.armsA, blow.armsB, movers[blow.moverA].change, movers[blow.moverB].change);
}

fn applyBlow(i: u32, changes: vec3f) {
  let blow = &blows[i];
  let linear = (changes.x + changes.y) * (*blow).normal + changes.z * perpendicular((*blow).normal);
  (*blow).impulses += changes;
  movers[(*blow).moverA].change -= movers[(*blow).moverA].response * vec3f(linear, dot((*blow).armsA, changes));
  movers[(*blow).moverB].change += movers[(*blow).moverB].response * vec3f(linear, dot((*blow).armsB, changes));
}

// Says whether no speed changed by more than the tolerance.
fn iterateBlow(i: u32, tolerance: f32) -> bool {
  let blow = blows[i];
  let a = movers[blow.moverA].response;
  let b = movers[blow.moverB].response;
  let alone = -blow.masses.xy * speedsOf(blow).xy;
  let least = blow.least - blow.impulses.xy;
  let couplings = blow.masses.xy * (a.x + b.x + a.z * blow.armsA.x * blow.armsA.y + b.z * blow.armsB.x * blow.armsB.y);
  let pivot = 1.0 - couplings.x * couplings.y;
  let guessed = max((alone.x - couplings.x * alone.y) / max(pivot, MIN_BLOCK_DETERMINANT), least.x);
  let change2 = max(alone.y - couplings.y * select(0.0, guessed, pivot > MIN_BLOCK_DETERMINANT), least.y);
  let changes = vec2f(max(alone.x - couplings.x * change2, least.x), change2);
  applyBlow(i, vec3f(changes, 0.0));

  let grip = blow.friction * max(blows[i].impulses.x + blows[i].impulses.y, 0.0);
  let sliding = clamp(blow.impulses.z - blow.masses.z * speedsOf(blow).z, -grip, grip) - blow.impulses.z;
  applyBlow(i, vec3f(0.0, 0.0, sliding));
  return all(abs(vec3f(changes, sliding)) <= tolerance * blow.masses);
}

// The sums of impulse times speed, before the collision and now, over the rows that have a weight.
fn workOf(weights: vec3f) -> vec2f {
  var sums = vec2f();
  for (var i = 0u; i < blowCount; i++) {
    let weighted = weights * blows[i].impulses;
    sums += vec2f(dot(weighted, blows[i].starts), dot(weighted, speedsOf(blows[i])));
  }
  return sums;
}

fn expand(threshold: f32) {
  let work = workOf(vec3f(1.0, 1.0, 0.0));
  var scale = f32(MAX_EXPANSION);
  if -work.x - work.y < MAX_EXPANSION * (work.y - work.x) { scale = max((work.x + work.y) / (work.x - work.y), 0.0); }
  for (var i = 0u; i < blowCount; i++) {
    let bounces = vec3((-blows[i].starts.xy > vec2f(threshold)) & vec2(blows[i].restitution > 0.0), false);
    applyBlow(i, select(vec3f(), scale * blows[i].restitution * blows[i].impulses, bounces));
    blows[i].masses = select(blows[i].masses, vec3f(), bounces);
    blows[i].least = blows[i].impulses.xy;
  }
}

// Leaves each blow's impulses, and each mover's change of velocity. Slower points than `threshold` do not bounce.
fn solveCollision(threshold: f32) {
  var fastest = 0.0;
  var mayGain = false;
  for (var i = 0u; i < blowCount; i++) {
    let blow = blows[i];
    let a = movers[blow.moverA].response;
    let b = movers[blow.moverB].response;
    let approaches = -blow.masses.xy * blow.starts.xy;
    fastest = max(fastest, max(approaches.x, approaches.y));
    mayGain |= blow.restitution > 1.0;
    blows[i].masses /= a.x + b.x + a.z * blow.armsA * blow.armsA + b.z * blow.armsB * blow.armsB;
    blows[i].impulses = vec3f();
    blows[i].least = vec2f();
    movers[blow.moverA].change = vec3f();
    movers[blow.moverB].change = vec3f();
  }
  for (var phase = 0u; phase < 2; phase++) {
    if phase == 1 { expand(threshold); }
    var isDone = false;
    for (var iteration = 0u; iteration < COLLISION_ITERATIONS && !isDone; iteration++) {
      isDone = true;
      for (var i = 0u; i < blowCount; i++) { isDone &= iterateBlow(i, COLLISION_TOLERANCE * fastest); }
    }
  }
  let work = workOf(vec3f(1.0));
  if !mayGain && work.x + work.y > 0.0 {
    let excess = select(1.0, (work.x + work.y) / (work.y - work.x), work.x < 0.0);
    for (var i = 0u; i < blowCount; i++) { applyBlow(i, -excess * blows[i].impulses); }
  }
}
