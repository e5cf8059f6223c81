import {
  box,
  circle,
  createCar,
  createChain,
  createCradle,
  createMesh,
  createPyramid,
  createRagdoll,
  createSoftBody,
  regularPolygon,
} from "scree2d";
import type { Demo } from "./demo.ts";

const at = (x: number, y: number) => ({ x, y });

export const workshop: Demo = {
  hint: "Drag anything that moves.",
  options: {},
  setUp({ world }) {
    const ground = world.createBody({ type: "static", shape: box(44, 1, { center: at(0, -0.5) }) });
    for (const x of [-22.5, 22.5]) ground.createFixture({ shape: box(1, 6, { center: at(x, 2) }) });

    const motor = { speed: 1, maxTorque: 1e4 };
    const hinge = (x: number, radius: number) => {
      const bodyB = world.createBody({
        shape: regularPolygon(8, radius),
        position: at(x, 16),
        filter: { group: -999 },
      });
      return world.createJoint({ type: "revolute", bodyA: ground, bodyB });
    };
    const [small, large] = [hinge(-18, 1), hinge(-15.1, 2)];
    small.motor = motor;
    world.createJoint({ type: "gear", jointA: small, jointB: large, ratio: 2 });
    const piston = world.createBody({ shape: box(1.6, 1), position: at(-15.1, 10) });
    world.createJoint({ type: "prismatic", bodyA: ground, bodyB: piston, axis: at(0, 1), anchor: at(-15.1, 10) });
    world.createJoint({ type: "distance", bodyA: large.bodyB, bodyB: piston, anchorA: at(-13.6, 16) });

    const [bodyA, bodyB] = [-9, -6].map((x) => world.createBody({ shape: box(1.2, 1.2), position: at(x, 13) }));
    world.createJoint({ type: "pulley", bodyA, bodyB, groundAnchorA: at(-9, 18), groundAnchorB: at(-6, 18) });
    createCradle(world, { position: at(1, 18) })
      .find("ball")
      .slice(0, 1)
      .forEach((ball) => "linearVelocity" in ball && (ball.linearVelocity = at(-5, 0)));
    const cloth = createMesh(world, { position: at(14, 13), columns: 15, rows: 10, spacing: 0.55 });
    for (const corner of [-15, -8, -1]) cloth.bodies.at(corner)!.type = "static";

    createChain(world, { from: at(-6, 7), to: at(8, 7), links: 24, fromBody: ground, toBody: ground, density: 10 });
    for (let i = 0; i < 3; i++)
      createRagdoll(world, { position: at(2.5 * i - 2, 8), height: 3, angularVelocity: i - 1 });
    createSoftBody(world, { position: at(17, 5), columns: 7, rows: 5 });
    createCar(world, { position: at(-18, 0), motor: { speed: -8, maxTorque: 20 } });
    createPyramid(world, { position: at(6, 0), rows: 5, shape: box(0.7, 0.7), density: 0.3 });
    world.createBody({ shape: circle(0.6), position: at(12, 0.6) });
    return { min: at(-23, -1.5), max: at(23, 19.5) };
  },
};
