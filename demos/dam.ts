import { box, circle, polygon } from "scree2d";
import { addDam } from "../scenes/tanks.ts";
import type { Demo } from "./demo.ts";

export const dam: Demo = {
  hint: "Drag the boats.",
  options: {},
  setUp({ world }) {
    void addDam(world, { width: 16, height: 8, waterWidth: 5, waterHeight: 4, radius: 0.05 }).then((water) => {
      water.createGroup({ shape: circle(0.6), position: { x: 12, y: 3 }, behaviors: ["elastic"], color: 0xff5070 });
      water.createGroup({ shape: box(1, 1), position: { x: 14, y: 3 }, behaviors: ["powder"], color: 0xe9c47c });
    });
    const hull = polygon(
      [
        [-1, 0.3],
        [-0.7, -0.3],
        [0.7, -0.3],
        [1, 0.3],
      ].map(([x, y]) => ({ x, y })),
    );
    world.createBody({ shape: hull, position: { x: 8, y: 0.5 }, density: 0.3 });
    return { min: { x: -0.5, y: -0.5 }, max: { x: 16.5, y: 8.5 } };
  },
};
