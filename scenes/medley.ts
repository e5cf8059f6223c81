import {
  box,
  chain,
  circle,
  createCar,
  createPyramid,
  createRagdoll,
  pathShapes,
  polygon,
  regularPolygon,
  type World,
} from "scree2d";
import { createParticleSystem, type ParticleSystem } from "scree2d/particles";
import { seededRandom } from "./random.ts";

const at = (x: number, y: number) => ({ x, y });

/** A little of all that a world can hold but particles. It uses nothing that differs between JavaScript engines. */
export function addMedley(world: World): void {
  const random = seededRandom(3);
  const ground = world.createBody({ type: "static", shape: box(60, 1), position: at(0, -0.5), label: "ground" });
  ground.createFixture({ shape: chain([at(-14, 6), at(-12, 0.5), at(-9, 0)]) });
  ground.createFixture({ shape: box(3, 0.1, { center: at(-3, 2) }), oneWay: at(0, 1), surfaceSpeed: 1 });
  ground.createFixture({ shape: box(0.2, 4, { center: at(-6, 2) }), sensor: true });
  createPyramid(world, { position: at(20, 0), rows: 3, shape: box(0.5, 0.5) });
  createPyramid(world, { position: at(26, 0), rows: 2, shape: box(0.5, 0.5) });
  createCar(world, { position: at(5, 0), motor: { speed: -8, maxTorque: 20 } });
  for (const joint of createRagdoll(world, { position: at(-3, 5), angularVelocity: 2 }).joints) joint.breakForce = 6;

  const [wheel, cog] = [-20, -17].map((x) => {
    const bodyB = world.createBody({ shape: regularPolygon(5, 1), position: at(x, 4) });
    return world.createJoint({ type: "revolute", bodyA: ground, bodyB, label: "axle" });
  });
  wheel.motor = { speed: 20, maxTorque: 50 };
  world.createJoint({ type: "gear", jointA: wheel, jointB: cog, ratio: 2 });

  const shapes = [
    circle(0.25),
    box(0.5, 0.3, { angle: 0.4, radius: 0.05 }),
    polygon([at(0, 0), at(0.6, 0), at(0.6, 0.2), at(0.2, 0.2), at(0.2, 0.6), at(0, 0.6)]),
    ...pathShapes("M0 0a3 2 20 1 1 4 1z", { scale: 0.1, tolerance: 0.02 }),
  ];
  for (let i = 0; i < 24; i++) {
    const position = at(random(-13, -2), 3 + 0.7 * i);
    world.createBody({
      shape: shapes[i % 4],
      position,
      angle: random(0, 6),
      restitution: 0.1 * (i % 3),
      linearVelocity: at(random(-2, 2), -3),
    });
  }
  world.createBody({
    shape: circle(0.05),
    position: at(-29, 0.7),
    linearVelocity: at(90, 0),
    bullet: true,
    gravityScale: 0,
  });
  world.createBody({ shape: circle(0.3), position: at(28, 9), linearVelocity: at(4, 0), gravityScale: 0 });
  world.createField({ position: at(-8, 3), radius: 3, strength: 4, swirl: 2 });
}

/** Water, jelly and a rigid block in the way of the medley's car. */
export async function addMedleyParticles(world: World): Promise<ParticleSystem> {
  const water = await createParticleSystem(world, { radius: 0.1, label: "pond" });
  water.createGroup({ shape: box(1.2, 0.6), position: at(10, 0.6), behaviors: ["colorMixing"] });
  water.createGroup({
    shape: circle(0.3),
    position: at(10, 2),
    behaviors: ["colorMixing", "viscous"],
    color: 0xff0000,
    lifetime: 4,
  });
  water.createGroup({ shape: box(0.6, 0.6), position: at(11, 3), behaviors: ["elastic"], label: "jelly" });
  water.createGroup({ shape: box(0.6, 0.45), position: at(9, 4), angle: 0.3, rigid: true, solid: true });
  return water;
}

export const MEDLEY_OPTIONS = { bounds: { min: at(-40, -3), max: at(40, 40) }, trackContacts: true };
