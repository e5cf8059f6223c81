import { box, circle, createCharacter } from "scree2d";
import { describe, expect, test } from "vitest";
import { stepAll } from "../../checks/check.ts";
import { addGround, namesOf, record } from "../support/events.ts";
import { at, BACKENDS, expectNear, makeWorld } from "../support/worlds.ts";

describe.each(BACKENDS)("on the %s", (backend) => {
  test.each([
    ["angle", 0.1, at(2, 0), 0.1],
    ["angularVelocity", 6, at(2, 0), 0.1],
    ["position", at(0, 1), at(0, 1), 0.2],
    ["linearVelocity", at(0, 6), at(0, 0.1), 0.2],
  ])("a write of %s after moveTo leaves the other half of the target", async (key, value, position, angle) => {
    const world = await makeWorld(backend);
    const body = world.createBody({ type: "kinematic", shape: box(1, 1) });
    body.moveTo(at(2, 0), 0.2);
    body[key] = value;
    await stepAll(1, world);
    expectNear(body.position, position, 1e-5);
    expectNear(body.angle, angle, 1e-4);
  });

  test("a character that moves across a sensor and then crouches trips it", async () => {
    const world = await makeWorld(backend);
    addGround(world);
    const wire = world.createBody({ type: "static", shape: box(0.05, 3), position: at(2, 1), sensor: true });
    const hero = createCharacter(world, { position: at(0, 0.91) });
    const log = record(wire, "beginContact", "endContact");
    await stepAll(1, world);
    hero.move(at(4, -0.1));
    hero.shape = circle(0.3);
    await stepAll(3, world);
    expect(namesOf(log)).toEqual(["beginContact", "endContact"]);
    expectNear(hero.body.position, at(4, 0.304), 1e-3);
  });
});
