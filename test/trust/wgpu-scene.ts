// A program that runs one scene on the CPU and on the WebGPU of its runtime, and prints what came of each.

import { box, circle, createWorld } from "scree2d";
import { createParticleSystem } from "scree2d/particles";

const at = (x, y) => ({ x, y });

async function outcomeOn(backend) {
  const world = await createWorld({ backend });
  const events = [];
  for (const name of ["beginContact", "sleep"]) world.on(name, () => events.push(name));
  const ground = world.createBody({ type: "static", shape: box(40, 1), position: at(0, -0.5) });
  for (let i = 0; i < 3; i++) world.createBody({ shape: box(1, 1), position: at(-5, 0.5 + i) });
  for (let i = 0, bodyA = ground; i < 3; i++) {
    const bodyB = world.createBody({ shape: circle(0.2), position: at(1 + i, 6) });
    world.createJoint({ type: "revolute", bodyA, bodyB, anchor: at(i, 6) });
    bodyA = bodyB;
  }
  const water = await createParticleSystem(world, { radius: 0.1 });
  const drop = water.createGroup({ shape: box(1, 1), position: at(8, 1) });
  for (let i = 0; i < 45; i++) world.step();
  await world.sync();
  const outcome = {
    backend: world.backend,
    transforms: [...world.transforms],
    awake: [...world.bodies].map((body) => body.awake),
    events,
    drop: drop.center,
  };
  world.destroy();
  return outcome;
}

console.log(JSON.stringify([await outcomeOn("gpu"), await outcomeOn("cpu")]));
