import { chain, circle, type World } from "scree2d";
import type { Sprites } from "scree2d/render";
import { seededRandom } from "../../scenes/random.ts";
import { grid } from "../../scenes/scene.ts";
import { at, type Demo } from "../stage/demo.ts";

/** The picture, m, and its pixels to the metre. */
const [WIDTH, HEIGHT, DENSITY] = [16, 10, 16];
const PACKING = 0.82;
/** Two jets pour for `POUR_SECONDS`. By `LAST_STEP` the balls have settled, and that is where they take their colours. */
const JET = { x: 5.5, y: HEIGHT + 3, speed: 14, swing: 0.55 };
const POUR_SECONDS = 5;
const LAST_STEP = 450;
/** The balls wait for their turn asleep, this far below the floor, m. */
const CELLAR = 500;
const UNPAINTED = 0xffff;
const BALL_PIXELS = 24;

/** A sunset over mountains, in metres from its top left corner. */
function paint(pen: OffscreenCanvasRenderingContext2D): void {
  const fill = (style: string | CanvasGradient, path: string): void =>
    Object.assign(pen, { fillStyle: style }).fill(new Path2D(path));
  const sky = pen.createLinearGradient(0, 0, 0, 6.5);
  ["#4a4fb0", "#c2559c", "#ff8a5c", "#ffc857"].forEach((color, i) => sky.addColorStop(i / 3, color));
  fill(sky, "M0 0H16V10H0z");
  fill("#fff6d0", "M9.8 3.3a2 2 0 1 0 4 0a2 2 0 1 0 -4 0");
  fill("#5b3f8f", "M7 7L10 4.6L11.6 5.8L14.4 3.9L16 5.2V10H7z");
  fill("#2f3a78", "M0 5.6L4.8 1.2L11 7V10H0z");
  fill("#f4f7ff", "M2.7 3.1L4.8 1.2L7 3.3L5.8 3L5 4L4 2.9z");
  fill("#17707a", "M0 6.5H16V10H0z");
  Object.assign(pen, { fillStyle: "#fff6d0", font: "bold 3.7px sans-serif", textAlign: "center" });
  pen.fillText("SCREE", 8, 9.6, 14.5);
}

/** The picture as a frame number for each pixel, and an atlas with a ball in each of its colours, at 4 bits a channel. */
function drawPicture(): { pixels: Uint32Array } & Pick<Sprites, "image" | "frames"> {
  const pen = new OffscreenCanvas(WIDTH * DENSITY, HEIGHT * DENSITY).getContext("2d")!;
  pen.scale(DENSITY, DENSITY);
  paint(pen);
  const { data } = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
  const palette = new Map<string, number>();
  const pixels = Uint32Array.from({ length: data.length / 4 }, (_, i) => {
    const color = `#${[0, 1, 2].map((channel) => (data[4 * i + channel] >> 4).toString(16)).join("")}`;
    if (!palette.has(color)) palette.set(color, palette.size);
    return palette.get(color)!;
  });

  const atlas = new OffscreenCanvas(64 * BALL_PIXELS, Math.ceil(palette.size / 64) * BALL_PIXELS).getContext("2d")!;
  const frames = [...palette].map(([fillStyle, i]) => {
    const [x, y] = [(i % 64) * BALL_PIXELS, (i >> 6) * BALL_PIXELS];
    Object.assign(atlas, { fillStyle }).beginPath();
    // A little more than a disc, to narrow the dark gaps.
    atlas.roundRect(x, y, BALL_PIXELS, BALL_PIXELS, 0.45 * BALL_PIXELS);
    atlas.fill();
    return { x, y, width: BALL_PIXELS, height: BALL_PIXELS };
  });
  return { pixels, image: atlas.canvas, frames };
}

/** Sends the balls out of the two jets in turn, in rows. Body 0 is the frame. */
function createJets(world: World, count: number, pitch: number) {
  const lanes = Math.ceil((count * pitch) / (2 * JET.speed * POUR_SECONDS));
  return world.createKernel({
    sleeping: true,
    params: { lanes, pitch, rowSeconds: (2 * lanes * POUR_SECONDS) / count },
    wgsl: `fn each() {
      let lanes = u32(params.lanes);
      let due = f32((body.index - 1) / (2 * lanes)) * params.rowSeconds;
      let late = f32(time.step) * time.dt - due;
      if late < 0 || body.position.y > ${-CELLAR / 2} { return; }
      let side = f32((body.index - 1) / lanes % 2) * 2 - 1;
      let angle = -side * (0.3 + ${JET.swing} * sin(2.5 * due + side));
      let along = vec2f(sin(angle), -cos(angle));
      let across = (f32((body.index - 1) % lanes) - (params.lanes - 1) / 2) * params.pitch;
      body.velocity = ${JET.speed} * along;
      body.position = vec2f(side * ${JET.x}, ${JET.y}) + late * body.velocity + across * vec2f(-along.y, along.x);
    }`,
    js({ body, params, time }) {
      const due = Math.floor((body.index - 1) / (2 * lanes)) * params.rowSeconds;
      const late = time.step * time.dt - due;
      if (late < 0 || body.position.y > -CELLAR / 2) return;
      const side = (Math.floor((body.index - 1) / lanes) % 2) * 2 - 1;
      const angle = -side * (0.3 + JET.swing * Math.sin(2.5 * due + side));
      const [x, y] = [Math.sin(angle), -Math.cos(angle)];
      const [across, along] = [(((body.index - 1) % lanes) - (lanes - 1) / 2) * pitch, late * JET.speed];
      body.velocity = at(JET.speed * x, JET.speed * y);
      body.position = at(side * JET.x + along * x - across * y, JET.y + along * y + across * x);
    },
  });
}

export const picture: Demo = {
  title: "Picture",
  hint: "The balls have fallen once unseen, and taken the colours of where they lay. This is a replay from a snapshot.",
  options: { readBack: false },
  counts: { modest: 2000, gpu: 20_000, most: 60_000 },
  async setUp({ world, renderer, count, report }) {
    const random = seededRandom(1);
    const walls = [at(-WIDTH / 2, 4 * HEIGHT), at(-WIDTH / 2, 0), at(WIDTH / 2, 0), at(WIDTH / 2, 4 * HEIGHT)];
    world.createBody({ type: "static", shape: chain(walls, { loop: true }), friction: 0 });
    const radius = Math.sqrt((PACKING * WIDTH * HEIGHT) / count / Math.PI);
    const places = grid(250, Math.ceil(count / 250), (i, row) => at(4 * radius * i, -CELLAR - 4 * radius * row));
    world.createBodies({
      positions: places.slice(0, count).flatMap(({ x, y }) => [x, y]),
      shape: circle(radius),
      scales: Array.from({ length: count }, () => random(0.8, 1.2)),
      // With no friction the heap levels itself, and fills the frame.
      friction: 0,
      linearDamping: 0.7,
      awake: false,
    });
    const start = await world.save();
    await createJets(world, count, 2.5 * radius);

    const { pixels, ...atlas } = drawPicture();
    const look = world.createAttribute("look", { type: "u32", initial: UNPAINTED });
    // In the first run it paints the balls, and in the replay it counts those that lie on their own colour.
    const painter = await world.createKernel({
      stage: "afterStep",
      sleeping: true,
      attributes: [look],
      buffers: { pixels },
      counters: ["seen", "right"],
      wgsl: `fn each() {
        if time.step != ${LAST_STEP} { return; }
        let place = ${DENSITY} * vec2f(body.position.x + ${WIDTH / 2}, ${HEIGHT} - body.position.y);
        let pixel = vec2u(clamp(place, vec2f(), ${DENSITY} * vec2f(${WIDTH}, ${HEIGHT}) - 1));
        let color = pixels[pixel.y * ${WIDTH * DENSITY} + pixel.x];
        if body.look == ${UNPAINTED} { body.look = color; return; }
        count_seen(1);
        count_right(i32(body.look == color));
      }`,
      js({ body, time, count: add }) {
        if (time.step !== LAST_STEP) return;
        const pixelOf = (meters: number, most: number): number =>
          Math.floor(Math.max(0, Math.min(DENSITY * meters, DENSITY * most - 1)));
        const [x, y] = [pixelOf(body.position.x + WIDTH / 2, WIDTH), pixelOf(HEIGHT - body.position.y, HEIGHT)];
        const color = pixels[y * WIDTH * DENSITY + x];
        if (body.look === UNPAINTED) return void (body.look = color);
        add.seen(1);
        add.right(Number(body.look === color));
      },
    });

    while (world.stepCount < LAST_STEP) {
      for (let i = 0; i < 10; i++) world.step();
      report(`First run: ${Math.round((100 * world.stepCount) / LAST_STEP)}%`);
      await world.gpu?.device.queue.onSubmittedWorkDone();
      // Lets the page show that.
      await new Promise((resolve) => setTimeout(resolve));
    }
    // Kernels outlive a restore, but an attribute's values do not.
    const looks = await look.read();
    world.restore(start);
    look.set(looks);
    renderer.setSprites({ ...atlas, frameOf: look });

    world.on("beforeStep", () => {
      const [right, seen] = [painter.counters.right, painter.counters.seen].map((n) => n.toLocaleString("en"));
      report(seen === "0" ? "Stir them, and they land elsewhere." : `${right} of ${seen} came to their own colour.`);
    });
    return { min: at(-WIDTH / 2 - 0.5, -0.4), max: at(WIDTH / 2 + 0.5, JET.y - 0.5) };
  },
};
