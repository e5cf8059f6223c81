import { box, chain, circle, createRagdoll } from "scree2d";
import { seededRandom } from "../../scenes/random.ts";
import { at, blend, type Demo, SUNSET } from "../stage/demo.ts";

const BONES = 11;

export const ragdolls: Demo = {
  title: "Ragdoll rain",
  hint: "Each figure is eleven bodies on ten limited hinges. Drag one by a limb.",
  options: { readBack: false },
  counts: { modest: 900, gpu: 30_000, most: 110_000 },
  setUp({ world, renderer, count }) {
    const random = seededRandom(1);
    const lanes = Math.max(4, Math.round(1.3 * Math.sqrt(count / BONES)));
    const [half, top] = [lanes + 1, lanes + 3];
    world.createBody({
      type: "static",
      shape: chain([at(-half, top), at(-half, 2), at(2 - half, 0), at(half - 2, 0), at(half, 2), at(half, top)]),
    });
    for (let x = 4 - half; x < half - 2; x += 5) {
      const isPeg = Math.round(x) % 2 === 0;
      const shape = isPeg ? circle(0.5) : box(2.6, 0.2, { radius: 0.1 });
      world.createBody({
        type: "kinematic",
        shape,
        position: at(x, top * random(0.4, 0.6)),
        angularVelocity: random(-2, 2),
      });
    }

    renderer.overlays = [];
    world.on("beforeStep", ({ step }) => {
      for (let lane = 0; lane < lanes && world.stats.bodies < count; lane++) {
        if ((step + 17 * lane) % 45 !== 0) continue;
        const position = at(2 * lane + 1 - lanes, top - 2);
        const { bodies } = createRagdoll(world, {
          position,
          angularVelocity: random(-6, 6),
          linearVelocity: at(random(-1, 1), -2),
          reportContacts: false,
        });
        renderer.setColors(
          blend(SUNSET, random(0.15, 1)),
          bodies.map(({ index }) => index),
        );
      }
    });
    return { min: at(-half - 1, -0.5), max: at(half + 1, top) };
  },
};
