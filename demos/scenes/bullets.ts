import { box, circle, segment } from "scree2d";
import { seededRandom } from "../../scenes/random.ts";
import type { Demo } from "../stage/demo.ts";

const LIT = 0xff5a4f;
const SHOT_COLOR = 0xffffff;
const MUZZLE = { x: -14, y: 8 };
const UP = { x: 0, y: 1 };

/** Bullets against thin plates, on one-way shelves above a conveyor that runs through a sensor. */
export const bullets: Demo = {
  title: "Bullets",
  hint: "Shots at 250 m/s, four metres a step, against plates 12 cm thick and a wall with no thickness. Aim with the pointer.",
  options: { bounds: { min: { x: -30, y: -5 }, max: { x: 30, y: 60 } } },
  setUp({ world, renderer, pointer, onDraw }) {
    const random = seededRandom(1);
    const fixed = { type: "static" } as const;
    world.createBody({ ...fixed, shape: box(30, 0.6, { radius: 0.3 }), position: { x: 0, y: -0.3 }, surfaceSpeed: -2 });
    world.createBody({ ...fixed, shape: segment({ x: 15, y: 0 }, { x: 15, y: 16 }) });
    const zone = world.createBody({ ...fixed, shape: box(6, 3), position: { x: -4, y: 1.5 }, sensor: true });
    const shelves = [4, 8, 12].map((y) =>
      world.createBody({ ...fixed, shape: box(10, 0.15), position: { x: 7, y }, oneWay: UP }),
    );
    const stock = (): void => {
      for (const { position } of shelves) {
        const positions = [3, 5, 7, 9, 11].flatMap((x) => [x, position.y + 1.1]);
        renderer.setColors(-1, world.createBodies({ positions, shape: box(0.12, 2), density: 4 }).indices);
      }
    };
    const fire = ({ x, y } = { x: 7, y: random(4, 14) }): void => {
      const speed = 250 / (Math.hypot(x - MUZZLE.x, y - MUZZLE.y) || 1);
      const linearVelocity = { x: speed * (x - MUZZLE.x), y: speed * (y - MUZZLE.y) };
      const shot = world.createBody({
        shape: circle(0.15),
        position: MUZZLE,
        linearVelocity,
        bullet: true,
        restitution: 0.1,
      });
      renderer.setColors(SHOT_COLOR, [shot.index]);
    };

    zone.on("beginContact", ({ bodyB }) => !bodyB.destroyed && renderer.setColors(LIT, [bodyB.index]));
    zone.on("endContact", ({ bodyB }) => !bodyB.destroyed && renderer.setColors(-1, [bodyB.index]));
    world.on("beforeStep", ({ step }) => {
      if (step % 420 === 1) stock();
      if (step % 420 === 300) for (const body of world.bodies) body.dropThrough();
      if (step % 20 === 0) fire(pointer());
    });
    const sparks: { x: number; y: number; step: number }[] = [];
    world.on(
      "hit",
      ({ point, step, approachSpeed }) => approachSpeed > 50 && sparks.push({ ...point, step }) > 8 && sparks.shift(),
    );
    onDraw((context, pixel) => {
      context.lineWidth = 1.5 * pixel;
      for (const { x, y, step } of sparks) {
        context.strokeStyle = `rgb(255 220 140 / ${Math.max(0, 1 - (world.stepCount - step) / 45)})`;
        context.beginPath();
        context.moveTo(MUZZLE.x, MUZZLE.y);
        context.arc(x, y, 0.35, Math.PI, 3 * Math.PI);
        context.stroke();
      }
    });
    return { min: { x: -16, y: -2 }, max: { x: 16, y: 17 } };
  },
};
