// Each due body's free velocity and drive. Most bodies feel gravity alone, and have no drive of their own to read.

#import "../common/step.wgsl"
#import "./body-flags.wgsl"
#import { Drive }

struct DriveTile {
  freeVelocities: array<array<f32, 3>, TILE>,
  drives: array<Drive, TILE>,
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

fn plainDrive() -> Drive {
  return Drive(plan.substep * plan.gravity, 0.0, 1.0, 1.0);
}

fn driveOf(body: u32) -> Drive {
  var drive = plainDrive();
  if (atomicLoad(&overflow[body]) & IS_DRIVEN) != 0 { drive = driveTiles[body / TILE].drives[body % TILE]; }
  return drive;
}
