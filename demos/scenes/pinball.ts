import { capsule, chain, circle, polygon, type Vec2 } from "scree2d";
import { at, type Demo } from "../stage/demo.ts";

const PLUNGER = at(5.6, 1);
/** A flipper's angle at rest, and how far and how fast it swings, rad and rad/s. */
const [DROOP, SWING, SNAP] = [0.5, 1, 20];

/** Points on a circle, from one angle to another, in half turns. */
function arc(center: Vec2, radius: number, from: number, to: number): Vec2[] {
  return Array.from({ length: 49 }, (_, i) => Math.PI * (from + ((to - from) * i) / 48)).map((angle) =>
    at(center.x + radius * Math.cos(angle), center.y + radius * Math.sin(angle)),
  );
}

export const pinball: Demo = {
  title: "Pinball",
  hint: "Left and right work the flippers. Until you do, the table plays by itself.",
  options: { gravity: at(0, -14) },
  keys: ["left", "right"],
  setUp({ world, renderer, steering, report }) {
    const table = world.createBody({ type: "static" });
    const dome = at(0.5, 14.5);
    const rails = [
      [at(5.15, 0.5), at(6.05, 0.5), ...arc(dome, 5.55, 0, 1), at(-5.05, 6)],
      [at(5.15, 0.5), ...arc(dome, 4.65, 0, 0.3)],
      [at(-4.1, 11.5), ...arc(dome, 4.6, 1, 0.7)],
      [...arc(at(-2.05, 6), 3, 1, 1.35), at(-2.2, 2.75)],
      [...arc(at(2.15, 6), 3, 0, -0.35), at(2.2, 2.7)],
    ];
    for (const points of rails) table.createFixture({ shape: chain(points), friction: 0.02, restitution: 0.2 });

    let score = 0;
    const bumpers = [
      ...[at(-1.4, 14.5), at(1.9, 15), at(0.3, 12.2)].map((center) => circle(0.75, center)),
      ...[-1, 1].map((side) =>
        polygon([at(3.7 * side, 7.6), at(3.7 * side, 5.6), at(2.6 * side, 4.6)], { radius: 0.15 }),
      ),
    ];
    for (const shape of bumpers) {
      const bumper = world.createBody({
        type: "static",
        shape,
        restitution: shape.type === "circle" ? 1.15 : 0.9,
        friction: 0,
      });
      renderer.setColors(0xe0607e, [bumper.index]);
      bumper.on("hit", () => (score += 10));
    }

    const flippers = [-1, 1].map((side) => {
      const shape = capsule(at(0, 0), at(-1.65 * side, 0), 0.2);
      const body = world.createBody({ type: "kinematic", shape, position: at(2.15 * side, 2.45), angle: side * DROOP });
      renderer.setColors(0xf7a35c, [body.index]);
      return { body, side, lift: 0 };
    });

    const ball = world.createBody({ shape: circle(0.3), position: PLUNGER, restitution: 0.2, bullet: true });
    renderer.setColors(0xffffff, [ball.index]);
    let isPlayed = false;
    world.on("beforeStep", ({ step, dt }) => {
      const { x, y } = ball.position;
      if ((y < 0 || (x > 5.2 && y < 1.1)) && step % 30 === 1) {
        ball.position = PLUNGER;
        ball.linearVelocity = at(0, 27 + 4 * Math.sin(step));
      }
      isPlayed ||= steering().x !== 0;
      for (const flipper of flippers) {
        const { body, side } = flipper;
        const isDue = x * side > 0 && x * side < 1.6 && y > 1.5 && y < 2.9;
        const isRaised = isPlayed ? steering().x * side > 0 : isDue && step % 40 > 10;
        // The angle is kept here, since on the GPU a read is a few steps old.
        const lift = Math.max(0, Math.min(SWING, flipper.lift + (isRaised ? SNAP : -SNAP / 2) * dt));
        body.angularVelocity = (-side * (lift - flipper.lift)) / dt;
        flipper.lift = lift;
      }
      report(`${score} points`);
    });
    return { min: at(-7, -0.5), max: at(8, 22.5) };
  },
};
