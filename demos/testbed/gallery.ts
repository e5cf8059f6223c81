import type { Demo } from "./demo.ts";

const modules = import.meta.glob<Record<string, Demo>>("../scenes/*.ts", { eager: true });
const sources = import.meta.glob<string>("../scenes/*.ts", { query: "?raw", import: "default" });

const ORDER =
  "avalanche horde heaps chains picture galton city ragdolls walkers dam machine car platformer pinball pool bullets lidar svg cloth cradle twins";

/** Each scene is the file of its name, and that file's export of the same name. */
export const GALLERY = new Map(
  ORDER.split(" ").map((name) => [
    name,
    { demo: modules[`../scenes/${name}.ts`][name], source: sources[`../scenes/${name}.ts`] },
  ]),
);
