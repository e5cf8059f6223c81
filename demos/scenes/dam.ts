import { box, chain, circle, polygon } from "scree2d";
import { createParticleSystem } from "scree2d/particles";
import { at, blend, type Demo } from "../stage/demo.ts";

const HULL = polygon([at(-1.1, 0.3), at(-0.75, -0.25), at(0.75, -0.25), at(1.2, 0.3)]);
const SAIL = polygon([at(-0.1, 0.4), at(0.7, 0.45), at(-0.1, 1.5)]);
const DEPTHS = [0x1d4e9c, 0x2f86d6, 0x7fd4f0];

export const dam: Demo = {
  title: "Dam break",
  hint: "Water, boats and a jelly in one step. Drag a boat under and let go, or blast the water.",
  options: { readBack: false },
  counts: { modest: 3500, gpu: 100_000, most: 1_000_000 },
  async setUp({ world, renderer, count }) {
    // The scene grows with the count, more in width than in depth, and its particles shrink.
    const growth = Math.max(1, count / 3500);
    const [width, depth] = [18 * growth ** 0.3, 4.2 * growth ** 0.08];
    const radius = Math.sqrt((0.33 * width * depth) / count) / 1.5;
    const top = 2.4 * depth;
    world.createBody({
      type: "static",
      shape: chain([at(0, 0), at(0, top), at(width, top), at(width, 0)], { loop: true }),
    });
    world.createBody({ type: "static", shape: polygon([at(0.72 * width, 0), at(width, 0), at(width, 0.25 * depth)]) });

    const water = await createParticleSystem(world, { radius, forces: true });
    const layers = Math.round(depth / (1.5 * radius));
    for (let layer = 0; layer < layers; layer++) {
      const position = at(0.165 * width + radius, (1.5 * layer + 1) * radius);
      water.createGroup({ shape: box(0.33 * width, 1.5 * radius), position, color: blend(DEPTHS, layer / layers) });
    }
    water.createGroup({
      shape: circle(Math.min(0.6, 12 * radius)),
      position: at(0.85 * width, 2.5),
      behaviors: ["elastic"],
      color: 0xff6b8b,
    });

    for (let x = 1.5; x < 0.65 * width; x += 3.3) {
      const boat = world.createBody({
        shape: HULL,
        position: at(x, x < 0.33 * width ? depth + 0.4 : 0.3),
        density: 0.35,
        angularDamping: 1,
      });
      boat.createFixture({ shape: SAIL, density: 0.01 });
      renderer.setColors(0xf2d7a0, [boat.index]);
    }
    return { min: at(-0.5, -0.5), max: at(width + 0.5, top + 0.5) };
  },
};
