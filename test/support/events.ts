import { box } from "scree2d";

/** Collects a world's or a body's events of these names, each with its `name`. */
export function record(source, ...names) {
  const log = [];
  for (const name of names) source.on(name, (event) => log.push({ name, ...event }));
  return log;
}

export const namesOf = (log) => log.map(({ name }) => name);
export const countOf = (log, wanted) => log.filter(({ name }) => name === wanted).length;

/** Static ground whose top is at y = 0. */
export function addGround(world, options = {}) {
  return world.createBody({ type: "static", shape: box(200, 1), position: { x: 0, y: -0.5 }, ...options });
}

/** A unit box of 1 kg that rests on that ground. */
export function addCrate(world, options = {}) {
  return world.createBody({ shape: box(1, 1), position: { x: 0, y: 0.5 }, ...options });
}
