import { box, circle } from "scree2d";
import { seededRandom } from "../../scenes/random.ts";
import { grid } from "../../scenes/scene.ts";
import { at, blend, type Demo, SEA, SUNSET } from "../stage/demo.ts";

/** A bay is a post and a beam. */
const BAY = 1;
/** The ball hangs until the towers have had time to fall asleep. */
const RELEASE_STEP = 100;
const [POST, BEAM] = [box(0.22, 0.8), box(BAY - 0.01, 0.2)];

export const city: Demo = {
  title: "Wrecking ball",
  hint: "The towers sleep until they are struck. Turn on the sleep overlay to watch them wake.",
  options: { readBack: false },
  counts: { modest: 1200, gpu: 30_000, most: 200_000 },
  setUp({ world, renderer, count }) {
    const random = seededRandom(4);
    const storeys = Math.min(40, Math.sqrt(count) / 2.2);
    let width = 0;
    for (let built = 0; built < count;) {
      const [bays, floors] = [Math.floor(random(3, 6)), Math.ceil(storeys * random(0.55, 1.35))];
      const stops = random() < 0.5 ? SUNSET : SEA;
      const parts = [
        [
          POST,
          grid(bays + 1, floors, (i, floor) =>
            at(width + Math.max(0.11, Math.min(i * BAY, bays * BAY - 0.11)), floor + 0.4),
          ),
        ],
        [BEAM, grid(bays, floors, (i, floor) => at(width + (i + 0.5) * BAY, floor + 0.9))],
      ] as const;
      for (const [shape, points] of parts) {
        const { indices } = world.createBodies({
          shape,
          positions: points.flatMap(({ x, y }) => [x, y]),
        });
        renderer.setColors(
          points.map(({ y }) => blend(stops, y / floors)),
          indices,
        );
        built += points.length;
      }
      width += bays * BAY + 1.5;
    }

    const reach = Math.max(0.45 * width, 1.8 * storeys);
    const radius = 0.2 * storeys + 0.01 * width;
    const pivot = at(0.3 * width, reach + radius + 1);
    const ground = world.createBody({ type: "static", shape: box(20 * width, 2), position: at(0, -1) });
    const position = at(pivot.x - reach * 0.97, pivot.y - reach * 0.24);
    const ball = world.createBody({ type: "static", shape: circle(radius), position, density: 60 });
    world.on("beforeStep", ({ step }) => {
      if (step === RELEASE_STEP) Object.assign(ball, { type: "dynamic", linearVelocity: at(2, -8) });
    });
    world.createJoint({ type: "rope", bodyA: ground, bodyB: ball, anchorA: pivot, collideConnected: true });
    renderer.setColors(0xc9d1de, [ball.index]);
    return { min: at(position.x - 2 * radius, -2), max: at(1.05 * width, pivot.y + 1) };
  },
};
