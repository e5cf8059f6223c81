// Each due body's free velocity and drive. Most bodies feel gravity alone, and have no drive of their own to read.

#import "../common/step.wgsl"
#import "./body-flags.wgsl"
#import { Drive }

struct DriveTile {
  freeVelocities: array<array<f32, 3>, TILE>,
  // The gain and the share that is kept; and the twist and the share that is kept.
  linear: array<array<f32, 3>, TILE>,
  angular: array<vec2f, TILE>,
}

var<storage, read_write> driveTiles: array<DriveTile>;
var<storage, read_write> overflow: array<atomic<u32>>;

fn freeVelocityOf(body: u32) -> vec3f {
  let stored = driveTiles[body / TILE].freeVelocities[body % TILE];
  return vec3f(stored[0], stored[1], stored[2]);
}

fn setFreeVelocity(body: u32, velocity: vec3f) {
  driveTiles[body / TILE].freeVelocities[body % TILE] = array(velocity.x, velocity.y, velocity.z);
}

// `word` is the body's in `overflow`.
fn driveWith(body: u32, word: u32) -> Drive {
  var linear = array(plan.substep * plan.gravity.x, plan.substep * plan.gravity.y, 1.0);
  var angular = vec2f(0.0, 1.0);
  if (word & IS_DRIVEN) != 0 { linear = driveTiles[body / TILE].linear[body % TILE]; }
  if (word & IS_TWISTED) != 0 { angular = driveTiles[body / TILE].angular[body % TILE]; }
  return Drive(vec2f(linear[0], linear[1]), angular.x, linear[2], angular.y);
}

fn driveOf(body: u32) -> Drive {
  return driveWith(body, atomicLoad(&overflow[body]));
}

fn setLinearDrive(body: u32, gain: vec2f, kept: f32) {
  driveTiles[body / TILE].linear[body % TILE] = array(gain.x, gain.y, kept);
}
