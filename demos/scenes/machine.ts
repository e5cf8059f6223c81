import { type Body, box, chain, circle, polygon, type Shape, type Vec2 } from "scree2d";
import { grid } from "../../scenes/scene.ts";
import { at, blend, type Demo, SEA } from "../stage/demo.ts";

const polar = (radius: number, angle: number): Vec2 => at(radius * Math.cos(angle), radius * Math.sin(angle));

/** Eight teeth to each metre of radius, and a hole. `phase` turns it by a share of a tooth. */
function cog(radius: number, phase: number): Shape {
  const teeth = 8 * radius;
  const outline = grid(4, teeth, (corner, tooth) =>
    polar(
      radius + (corner < 2 ? 0.16 : -0.2),
      (2 * Math.PI * (tooth + phase + [-0.14, 0.14, 0.3, 0.7][corner])) / teeth,
    ),
  );
  return polygon(outline, { holes: [grid(6, 1, (i) => polar(0.35 * radius, (i * Math.PI) / 3))] });
}

export const machine: Demo = {
  title: "Gears and pulleys",
  hint: "One motor drives it all. Hold a gear, or hang on to a bucket.",
  setUp({ world, renderer }) {
    const frame = world.createBody({ type: "static", shape: box(40, 1), position: at(0, -0.5) });
    const paint = (color: number, ...bodies: Body[]): void =>
      renderer.setColors(
        color,
        bodies.map(({ index }) => index),
      );
    const filter = { group: world.nextGroup(true) };
    const [small, large, last] = (
      [
        [-16, 1, 0],
        [-12, 3, 0.5],
        [-7, 2, 0],
      ] as const
    ).map(([x, radius, phase], i) => {
      const bodyB = world.createBody({ shape: cog(radius, phase), position: at(x, 12), filter });
      paint([0xe9c47c, 0xde9e5c, 0xcc744e][i], bodyB);
      return world.createJoint({ type: "revolute", bodyA: frame, bodyB });
    });
    small.motor = { speed: 3, maxTorque: 2000 };
    world.createJoint({ type: "gear", jointA: small, jointB: large, ratio: 3 });
    world.createJoint({ type: "gear", jointA: large, jointB: last, ratio: 2 / 3 });

    // A crank on the large gear lifts a tray of marbles.
    const tray = world.createBody({
      shape: polygon([
        at(-2, 1.5),
        at(-2, 0),
        at(2, 0),
        at(2, 1.5),
        at(1.8, 1.5),
        at(1.8, 0.3),
        at(-1.8, 0.3),
        at(-1.8, 1.5),
      ]),
      position: at(-12, 3),
    });
    world.createJoint({ type: "prismatic", bodyA: frame, bodyB: tray, axis: at(0, 1) });
    world.createJoint({ type: "distance", bodyA: large.bodyB, bodyB: tray, anchorA: at(-10, 12) });
    const marbles = (x: number, y: number, columns: number, rows: number): void => {
      const { indices } = world.createBodies({
        shape: circle(0.19),
        positions: grid(columns, rows, (i, row) => at(x + 0.4 * i + 0.05 * (row % 2), y + 0.4 * row)).flatMap(
          (point) => [point.x, point.y],
        ),
      });
      renderer.setColors(
        indices.map((_, i) => blend(SEA, i / indices.length)),
        indices,
      );
    };
    marbles(-13.45, 3.6, 8, 3);

    // A crank on the last gear hauls a weight over two wheels.
    const weight = world.createBody({ shape: box(2, 2, { radius: 0.2 }), position: at(-1, 6), density: 0.5 });
    world.createJoint({
      type: "pulley",
      bodyA: last.bodyB,
      bodyB: weight,
      anchorA: at(-5.6, 12),
      groundAnchorA: at(-7, 17.5),
      groundAnchorB: at(-1, 17.5),
      ratio: 0.5,
    });

    // Two buckets balance, until one is loaded.
    const bucket = polygon([
      at(-1.4, 0),
      at(-1.1, -2),
      at(1.1, -2),
      at(1.4, 0),
      at(1.2, 0),
      at(0.95, -1.8),
      at(-0.95, -1.8),
      at(-1.2, 0),
    ]);
    const [bodyA, bodyB] = [6, 14].map((x) =>
      world.createBody({ shape: bucket, position: at(x, 9), density: 8, fixedRotation: true, linearDamping: 0.3 }),
    );
    world.createJoint({ type: "pulley", bodyA, bodyB, groundAnchorA: at(6, 17.5), groundAnchorB: at(14, 17.5) });
    marbles(5.4, 10, 4, 5);
    for (const x of [-7, -1, 6, 14]) frame.createFixture({ shape: circle(0.4, at(x, 17.2)), filter: { mask: 0 } });
    frame.createFixture({ shape: chain([at(-20, 19), at(-20, 0), at(20, 0), at(20, 19)]) });
    paint(0x5ea2c4, tray, bodyA, bodyB);
    paint(0xc9d1de, weight);
    return { min: at(-20.5, -1.5), max: at(20.5, 19) };
  },
};
