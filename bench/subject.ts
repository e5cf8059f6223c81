// What is bundled once more against an earlier commit of the engine, to run beside the present one.

export { CASES, RACES } from "./cases.ts";
export { scree } from "./peers/contender.ts";
