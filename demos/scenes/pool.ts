import { type Body, circle, polygon, type Vec2 } from "scree2d";
import { at, blend, type Demo, SUNSET } from "../stage/demo.ts";

/** A nine-foot table at ten times its size, seen from above. */
const [HALF_LENGTH, HALF_WIDTH, RADIUS] = [12.7, 6.35, 0.286];
const BALL = { shape: circle(RADIUS), restitution: 0.95, friction: 0.05, linearDamping: 0.6, angularDamping: 1 };
const HEAD_SPOT = at(-HALF_LENGTH / 2, 0.05);
const POCKETS = [-1, 0, 1].flatMap((x) =>
  [-1, 1].map((y) => at(x * (HALF_LENGTH + 0.2), y * (HALF_WIDTH + (x ? 0.2 : 0.6)))),
);
/** The table plays by itself once the balls have rested for so many steps. */
const PATIENCE = 90;

const toward = (from: Vec2, to: Vec2, length: number): Vec2 => {
  const scale = length / Math.hypot(to.x - from.x, to.y - from.y);
  return at(scale * (to.x - from.x), scale * (to.y - from.y));
};

/** Where to send the cue ball for the straightest pot. */
function easiestShot(cue: Vec2, balls: readonly Body[]): Vec2 {
  const shots = balls.flatMap(({ position }) =>
    POCKETS.map((pocket) => {
      const line = toward(position, pocket, 1);
      const aim = at(position.x - 2 * RADIUS * line.x, position.y - 2 * RADIUS * line.y);
      const path = toward(cue, aim, 1);
      return { aim, straightness: path.x * line.x + path.y * line.y };
    }),
  );
  return shots.reduce((best, shot) => (shot.straightness > best.straightness ? shot : best)).aim;
}

export const pool: Demo = {
  title: "Pool",
  hint: "Point to aim, and press up to shoot. Left alone, the table plays by itself.",
  options: { gravity: at(0, 0), restitutionThreshold: 0 },
  keys: ["up"],
  setUp({ world, renderer, pointer, steering, onDraw, report }) {
    const table = world.createBody({ type: "static" });
    renderer.setColors(0x2f8f6b, [table.index]);
    for (const side of [-1, 1]) {
      const [x, y] = [side * HALF_LENGTH, side * HALF_WIDTH];
      const cushions = [
        [at(x, 0.8 - HALF_WIDTH), at(x, HALF_WIDTH - 0.8), at(x + side, HALF_WIDTH), at(x + side, -HALF_WIDTH)],
        ...[-1, 1].map((end) => [
          at(end * 0.65, y),
          at(end * (HALF_LENGTH - 0.8), y),
          at(end * HALF_LENGTH, y + side),
          at(end * 0.5, y + side),
        ]),
      ];
      for (const corners of cushions) table.createFixture({ shape: polygon(corners), friction: 0.8 });
    }
    for (const pocket of POCKETS) table.createFixture({ shape: circle(0.55, pocket), sensor: true });

    const cue = world.createBody({ ...BALL, position: HEAD_SPOT, bullet: true });
    renderer.setColors(0xffffff, [cue.index]);
    let balls: Body[] = [];
    let isBreak = true;
    const rack = (): void => {
      const pitch = 2 * RADIUS + 0.001;
      for (let row = 0; row < 5; row++) {
        for (let i = 0; i <= row; i++) {
          const position = at(HALF_LENGTH / 2 + row * pitch * Math.sqrt(0.75), (i - row / 2) * pitch);
          balls.push(world.createBody({ ...BALL, position, bullet: true }));
          renderer.setColors(blend(SUNSET, balls.length / 16), [balls.at(-1)!.index]);
        }
      }
      cue.position = HEAD_SPOT;
      isBreak = true;
    };
    rack();
    table.on("beginContact", ({ sensor, bodyB: ball }) => {
      if (!sensor || ball.destroyed) return;
      if (ball !== cue) return ball.destroy();
      cue.position = HEAD_SPOT;
      cue.linearVelocity = at(0, 0);
    });

    let rested = PATIENCE - 15;
    world.on("beforeStep", () => {
      balls = balls.filter(({ destroyed }) => !destroyed);
      report(`${15 - balls.length} of 15 potted`);
      const isStill = [cue, ...balls].every(({ linearVelocity: { x, y } }) => Math.hypot(x, y) < 0.2);
      rested = isStill ? rested + 1 : 0;
      if (rested === 0) return;
      if (balls.length === 0) return rack();
      const aim = pointer();
      if (aim ? steering().y <= 0 : rested < PATIENCE) return;
      const target = aim ?? (isBreak ? balls[0].position : easiestShot(cue.position, balls));
      cue.linearVelocity = toward(cue.position, target, isBreak ? 70 : 25);
      isBreak = false;
    });
    onDraw((context, pixel) => {
      const aim = pointer();
      if (!aim || rested === 0) return;
      context.strokeStyle = "#fff8";
      context.lineWidth = pixel;
      context.beginPath();
      context.moveTo(cue.position.x, cue.position.y);
      context.lineTo(aim.x, aim.y);
      context.stroke();
    });
    return { min: at(-14.5, -8), max: at(14.5, 8) };
  },
};
