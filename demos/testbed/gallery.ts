import type { Project } from "../source/project.ts";
import type { Demo } from "../stage/demo.ts";

const modules = import.meta.glob<Record<string, Demo>>("../scenes/*.ts", { eager: true });
const projects = import.meta.glob<Project>("../scenes/*.ts", { query: "?project", import: "default" });

const ORDER =
  "landscape avalanche horde heaps chains picture galton city ragdolls walkers dam machine car platformer pinball pool bullets lidar svg cloth cradle twins";

/** Each scene is the file of its name, and that file's export of the same name. */
export const GALLERY = new Map(
  ORDER.split(" ").map((name) => [
    name,
    { demo: modules[`../scenes/${name}.ts`][name], project: projects[`../scenes/${name}.ts`] },
  ]),
);
