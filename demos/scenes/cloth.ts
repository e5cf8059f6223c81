import { box, chain, circle, createMesh, createSoftBody } from "scree2d";
import { at, blend, type Demo, SEA, SUNSET } from "../stage/demo.ts";

export const cloth: Demo = {
  title: "Cloth and soft bodies",
  hint: "Pull the cloth hard enough and it tears.",
  options: { readBack: false },
  counts: { modest: 600, gpu: 2500, most: 10_000 },
  setUp({ world, renderer, count }) {
    world.createBody({ type: "static", shape: chain([at(-17, 18), at(-17, 0), at(17, 0), at(17, 18)]) });
    const columns = 4 * Math.round(Math.sqrt(1.5 * count) / 4) + 1;
    const spacing = 15 / (columns - 1);
    const rows = Math.round(10 / spacing);
    const sheet = createMesh(world, {
      position: at(-7.5, 6),
      columns,
      rows,
      spacing,
      shape: circle(0.32 * spacing),
      linearDamping: 0.3,
      reportContacts: false,
    });
    const { bodies } = sheet;
    renderer.setColors(
      bodies.map(({ position }) => blend(SUNSET, (position.x + position.y + 11) / 28)),
      bodies.map(({ index }) => index),
    );
    const strength = 30 * bodies[0].mass * bodies.length * spacing;
    for (const joint of sheet.joints) joint.breakForce = strength;
    // A pointer's grip suits the mass of one knot, and would give way long before a thread does.
    world.on("beforeStep", () => {
      for (const joint of renderer.dragged.flatMap(({ joints }) => joints))
        if (joint.type === "mouse")
          Object.assign(joint, { maxForce: 4 * strength, spring: { hertz: 30, dampingRatio: 0.3 } });
    });
    for (let pin = 0; pin < columns; pin += (columns - 1) / 4) bodies.at(-1 - pin)!.type = "static";
    const wind = world.createField({ position: at(-7.5, 2), radius: 14, strength: 0, swirl: 0 });
    world.on("beforeStep", ({ step }) => (wind.swirl = 9 * Math.sin(step / 45)));

    world.createBody({
      type: "static",
      shape: box(8, 0.4, { radius: 0.2 }),
      position: at(12.8, 10),
      angle: 0.45,
      friction: 0.1,
    });
    world.createBody({ type: "static", shape: circle(1.2), position: at(6.5, 4) });
    for (let i = 0; i < 4; i++) {
      const blob = createSoftBody(world, {
        position: at(6 + 2.8 * i, 12.5 + (i % 2) * 3),
        columns: 6,
        rows: 6,
        spacing: 0.42,
        friction: 0.2,
        spring: { hertz: 7 + 2 * i, dampingRatio: 0.3 },
      });
      renderer.setColors(
        blend(SEA, i / 3),
        blob.bodies.map(({ index }) => index),
      );
    }
    return { min: at(-17.5, -0.5), max: at(17.5, 18.5) };
  },
};
