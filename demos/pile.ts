import { mixedPile } from "../scenes/piles.ts";
import { populate } from "../scenes/scene.ts";
import type { Demo } from "./demo.ts";

export const pile: Demo = {
  hint: "Drag to pan, scroll to zoom, double-click to blast.",
  options: { allowSleep: false },
  setUp({ world, count, onPointer }) {
    const scene = mixedPile(count);
    populate(world, scene);
    onPointer("dblclick", (position) => world.explode({ position, radius: 5, impulse: 1 }));
    const { min, max } = world.getBody(1)!.aabb;
    const { center, height } = scene.camera;
    return { min: { x: min.x, y: center.y - height / 2 }, max: { x: max.x, y: center.y + height / 2 } };
  },
};
