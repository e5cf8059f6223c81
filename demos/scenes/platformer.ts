import { box, capsule, circle, createCharacter, createStack, polygon, tileShapes } from "scree2d";
import { at, type Demo } from "../stage/demo.ts";

const [RUN_SPEED, CRAWL_SPEED, JUMP_SPEED, GRAVITY] = [7, 3, 13.5, 25];
const LEVEL = String.raw`
#..............................#
#...........................o..#
#..............o...............#
#...o..........................#
#..............................#
#..====........................#
#.........o....................#
#................o.............#
#.......====...................#
#....o.........................#
#..............................#
#...====............../##\.....#
#...................ab####\..###
#.............ab###########\..o#
################################`
  .trim()
  .split("\n");

/** A tile's number is its place here. The slope down is the slope up, flipped. */
const LEGEND = ".#=/ab";
const FLIP_X = 2 ** 31;
const slope = (left: number, right: number) => polygon([at(-0.5, -0.5), at(0.5, -0.5), at(0.5, right), at(-0.5, left)]);
const SOLID = [false, true, false, slope(-0.5, 0.5), slope(-0.5, 0), slope(0, 0.5)];
const PLANK = box(1, 0.3, { center: at(0, 0.35) });
const [STANDING, CROUCHING] = [capsule(at(0, -0.35), at(0, 0.35), 0.4), circle(0.4)];

export const platformer: Demo = {
  title: "Platformer",
  hint: "Left and right run, and up jumps. Down crouches, or drops through a green ledge.",
  options: { gravity: at(0, -GRAVITY) },
  keys: ["left", "right", "down", "up"],
  setUp({ world, renderer, steering, report }) {
    const paint = <T extends { index: number }>(color: number, body: T): T => (
      renderer.setColors(color, [body.index]),
      body
    );
    const signs = LEVEL.join("").split("");
    const [columns, rows, oneWay] = [LEVEL[0].length, LEVEL.length, at(0, 1)];
    const map = {
      columns,
      rows,
      tileSize: 1,
      tiles: signs.map((sign) => (sign === "\\" ? 3 + FLIP_X : LEGEND.indexOf(sign))),
    };
    world.createBody({ type: "static", shapes: tileShapes({ ...map, shapeOf: (tile) => SOLID[tile] }) });
    paint(
      0x6fbf8e,
      world.createBody({
        type: "static",
        shapes: tileShapes({ ...map, shapeOf: (tile) => tile === 2 && PLANK }),
        oneWay,
      }),
    );
    paint(
      0xb48ead,
      world.createBody({
        type: "static",
        shape: box(5, 0.5, { radius: 0.25 }),
        position: at(17.5, 6),
        surfaceSpeed: -3,
      }),
    );
    const [ferry, lift] = [at(15, 10), at(28.5, 5)].map((position) =>
      paint(0x6fbf8e, world.createBody({ type: "kinematic", shape: box(3, 0.3, { radius: 0.1 }), position, oneWay })),
    );
    createStack(world, { position: at(18, 2), rows: 2, shape: box(0.8, 0.8), density: 0.3 });
    paint(0x58c4f0, world.createBody({ shape: circle(0.45), position: at(8.5, 1.5), rollingResistance: 0.05 }));

    const hero = createCharacter(world, { position: at(2.5, 2), shape: STANDING });
    paint(0xff7a90, hero.body);
    const coins = signs.flatMap((sign, i) =>
      sign === "o" ? at((i % columns) + 0.5, rows - 0.5 - Math.floor(i / columns)) : [],
    );
    let collected = 0;
    for (const position of coins) {
      const coin = paint(
        0xffd84d,
        world.createBody({ type: "static", shape: circle(0.25), position, filter: { mask: 0 } }),
      );
      coin.createFixture({ shape: circle(0.45), sensor: true });
      coin.on("beginContact", ({ bodyB }) => bodyB === hero.body && !coin.destroyed && (collected++, coin.destroy()));
    }

    let [rise, isGrounded] = [0, false];
    world.on("beforeStep", ({ step, dt }) => {
      ferry.moveTo(at(15 + 4 * Math.sin(step / 80), 10));
      lift.moveTo(at(28.5, 8 - 3 * Math.cos(step / 90)));
      const { x, y } = steering();
      hero.shape = y >= 0 && hero.fits(STANDING) ? STANDING : CROUCHING;
      if (y < 0) hero.dropThrough();
      rise = y > 0 && isGrounded ? JUMP_SPEED : rise - GRAVITY * dt;
      const { grounded, hits } = hero.move(at((hero.shape === STANDING ? RUN_SPEED : CRAWL_SPEED) * x * dt, rise * dt));
      if (rise < 0 ? grounded : hits.some(({ normal }) => normal.y < -0.7)) rise = 0;
      isGrounded = grounded && rise <= 0;
      report(`${collected} of ${coins.length} coins`);
    });
    return { min: at(-0.5, -0.5), max: at(columns + 0.5, rows + 1.5) };
  },
};
