import { mixedPile } from "../../scenes/piles.ts";
import { populate } from "../../scenes/scene.ts";
import { at, type Demo } from "../stage/demo.ts";

export const twins: Demo = {
  title: "Twins",
  hint: "One pile on both back ends. A body runs from blue to yellow as its twin strays from 1 µm to 10 cm.",
  options: { allowSleep: false },
  counts: { modest: 800, gpu: 2000, most: 20_000 },
  isTwinned: true,
  setUp({ world, count }) {
    const scene = mixedPile(count);
    populate(world, scene);
    const { min, max } = world.getBody(1)!.aabb;
    return { min: at(min.x + 1.5, -0.5), max: at(max.x - 1.5, scene.camera.height) };
  },
};
