import { box, circle, polygon, segment } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { namesOf, record } from "../support/events.ts";
import { at, makeWorld, NO_GRAVITY } from "../support/worlds.ts";

const SPEEDS = [8, 20, 45, 100, 390];
const ALIGNMENTS = 12;
/** Each reaches 0.5 or less to either side of x = 0. The notched one is several convex pieces. */
const WALLS = {
  thin: { shape: box(0.05, 3) },
  thick: { shape: box(1, 3) },
  line: { shape: segment(at(0, -1.5), at(0, 1.5)) },
  notched: { shape: polygon([at(-0.5, -1.5), at(0.5, -1.5), at(0.5, 1.5), at(0, 0.8), at(-0.5, 1.5)]) },
  moving: { shape: box(0.2, 3), type: "kinematic", linearVelocity: at(-1, 0) },
};
const kernel = {
  stage: "preSolve",
  wgsl: "fn each() { contact.enabled = false; }",
  js: ({ contact }) => (contact.enabled = false),
};

describe.each([
  ["a kernel on the cpu", "cpu", (world) => world.createContactKernel(kernel)],
  ["a kernel on the gpu", "gpu", (world) => world.createContactKernel(kernel)],
  ["the hook", "cpu", (world) => (world.preSolve = (contact) => (contact.enabled = false))],
])("a contact that %s switches off", (_, backend, switchOff) => {
  test("begins and ends once as a body crosses, at any speed and from any distance, and not for a near miss", async () => {
    const world = await makeWorld(backend, { gravity: NO_GRAVITY });
    await switchOff(world);
    const shots = [];
    const fire = (name, wall, { y = 0, ...options }) => {
      for (const speed of SPEEDS) {
        for (let i = 0; i < ALIGNMENTS; i++) {
          const lane = 5 * shots.length;
          world.createBody({ type: "static", ...wall, position: at(0, lane) });
          const position = at(-0.7 - (speed / 60) * (i / ALIGNMENTS) ** 2, lane + y);
          const body = world.createBody({ ...options, position, linearVelocity: at(speed, 0) });
          shots.push({ name: `${name} ${speed} ${i}`, body, log: record(body, "beginContact", "endContact", "hit") });
        }
      }
    };
    for (const [name, wall] of Object.entries(WALLS)) fire(name, wall, { shape: circle(0.15) });
    fire("spinning", WALLS.thin, { shape: box(0.3, 0.1), angularVelocity: 40 });
    fire("miss", WALLS.thin, { shape: circle(0.15), y: 1.5 + 0.15 + 0.01 });
    await stepAll(18, world);
    const isWrong = ({ name, body, log }) =>
      body.position.x < 0.7 || namesOf(log).join() !== (name.startsWith("miss") ? "" : "beginContact,endContact");
    expect(shots.filter(isWrong).map(({ name, log }) => `${name}: ${namesOf(log).join()}`)).toEqual([]);
  });
});
