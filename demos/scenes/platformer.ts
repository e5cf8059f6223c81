import { box, capsule, circle, createStack } from "scree2d";
import { at, type Demo } from "../testbed/demo.ts";

const UP = at(0, 1);
const [RUN_SPEED, JUMP_SPEED] = [7, 13.5];
const COINS = [
  [-9, 4],
  [-4, 7],
  [-10, 10],
  [0, 11],
  [5, 5],
  [11, 12.5],
  [12, 1],
];

export const platformer: Demo = {
  title: "Platformer",
  hint: "Left and right run, up jumps, and down drops through a green ledge.",
  options: { gravity: at(0, -25), trackContacts: true },
  isSteered: true,
  setUp({ world, renderer, steering, report }) {
    const paint = <T extends { index: number }>(color: number, body: T): T => (
      renderer.setColors(color, [body.index]),
      body
    );
    const room = world.createBody({ type: "static", shape: box(30, 1), position: at(0, -0.5) });
    for (const x of [-14.5, 14.5]) room.createFixture({ shape: box(1, 16, { center: at(x, 8.5) }), friction: 0 });
    const ledge = box(4, 0.3, { radius: 0.1 });
    for (const [x, y] of [
      [-9, 2.8],
      [-4, 5.6],
      [-10, 8.4],
    ])
      paint(0x6fbf8e, world.createBody({ type: "static", shape: ledge, position: at(x, y), oneWay: UP }));
    paint(
      0xb48ead,
      world.createBody({ type: "static", shape: box(5, 0.5, { radius: 0.25 }), position: at(5, 3), surfaceSpeed: -3 }),
    );
    const ferry = world.createBody({ type: "kinematic", shape: ledge, position: at(0, 9.5), oneWay: UP, friction: 1 });
    const lift = world.createBody({ type: "kinematic", shape: ledge, position: at(11, 3), oneWay: UP, friction: 1 });
    createStack(world, { position: at(0, 0), rows: 3, shape: box(0.8, 0.8), density: 0.3 });

    const shape = capsule(at(0, -0.35), at(0, 0.35), 0.4);
    const player = paint(
      0xff7a90,
      world.createBody({ shape, position: at(-12, 2), fixedRotation: true, friction: 0, allowSleep: false }),
    );
    let collected = 0;
    for (const [x, y] of COINS) {
      const coin = paint(
        0xffd84d,
        world.createBody({ type: "static", shape: circle(0.25), position: at(x, y), filter: { mask: 0 } }),
      );
      coin.createFixture({ shape: circle(0.45), sensor: true });
      coin.on("beginContact", ({ bodyB }) => bodyB === player && !coin.destroyed && (collected++, coin.destroy()));
    }

    // On the GPU, reads are a few steps old. So the player is steered by forces, and one jump waits for the last.
    let jumpedAt = -Infinity;
    world.on("beforeStep", ({ step }) => {
      ferry.linearVelocity = at(3 * Math.cos(step / 80), 0);
      lift.linearVelocity = at(0, 2.6 * Math.sin(step / 90));
      const footing = player.contacts.find(
        ({ touching, normal, bodyA }) => touching && normal.y * (bodyA === player ? -1 : 1) > 0.7,
      );
      const floor = footing && (footing.bodyA === player ? footing.fixtureB : footing.fixtureA);
      const carried = floor ? floor.body.linearVelocity.x + floor.surfaceSpeed : 0;
      const { x, y } = steering();
      player.applyForce(at(player.mass * (floor ? 12 : 6) * (RUN_SPEED * x + carried - player.linearVelocity.x), 0));
      if (y < 0) player.dropThrough();
      if (y > 0 && floor && step > jumpedAt + 20) {
        player.applyLinearImpulse(at(0, player.mass * JUMP_SPEED));
        jumpedAt = step;
      }
      report(`${collected} of ${COINS.length} coins`);
    });
    return { min: at(-15.5, -1.5), max: at(15.5, 15.5) };
  },
};
