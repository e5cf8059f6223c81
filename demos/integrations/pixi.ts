import { Application, Graphics, Sprite } from "pixi.js";
import { box, createWorld } from "scree2d";
import { blend, SUNSET } from "../stage/demo.ts";
import { addDrum } from "./drum.ts";

/** Pixels to a metre. */
const UNIT = 40;

async function start(): Promise<void> {
  const world = await createWorld({ unitsPerMeter: UNIT, gravity: { x: 0, y: 10 * UNIT } });
  const { indices } = addDrum(world, box(UNIT / 2, UNIT / 2), UNIT);

  const app = new Application();
  const canvas = document.querySelector("canvas")!;
  await app.init({ canvas, resizeTo: canvas.parentElement!, background: 0x14181f, antialias: true });
  const texture = app.renderer.generateTexture(
    new Graphics().roundRect(0, 0, UNIT / 2 - 1, UNIT / 2 - 1, 4).fill(0xffffff),
  );
  const sprites = Array.from(
    indices,
    (_, i) => new Sprite({ texture, anchor: 0.5, tint: blend(SUNSET, i / indices.length) }),
  );
  const drum = new Graphics()
    .rect(-6.5 * UNIT, -6.5 * UNIT, 13 * UNIT, 13 * UNIT)
    .stroke({ width: UNIT, color: 0x2c3547 });
  app.stage.addChild(drum, ...sprites);

  app.ticker.add(({ deltaMS }) => {
    world.advance(deltaMS / 1000);
    // The array is replaced as the world grows, so fetch it each frame.
    const { transforms } = world;
    sprites.forEach((sprite, i) => {
      const at = 4 * indices[i];
      sprite.position.set(transforms[at], transforms[at + 1]);
      sprite.rotation = Math.atan2(transforms[at + 3], transforms[at + 2]);
    });
    drum.rotation = Math.atan2(transforms[3], transforms[2]);
    app.stage.position.set(app.screen.width / 2, app.screen.height / 2);
    app.stage.scale.set(Math.min(app.screen.width, app.screen.height) / (20 * UNIT));
  });
}

// PixiJS loads its renderer from another chunk, which would wait for ever on an await at the top level.
void start();
