import { createWorld, regularPolygon, type WorldOptions } from "scree2d";
import { createRenderer } from "scree2d/render";
import { addDrum } from "./drum.ts";

interface Start {
  canvas: OffscreenCanvas;
  backend: WorldOptions["backend"];
}

let size = { width: 1, height: 1 };

async function start({ canvas, backend }: Start): Promise<string> {
  const world = await createWorld({ backend, readBack: false });
  addDrum(world, regularPolygon(6, 0.26));
  const renderer = createRenderer(world, canvas, { colorBySpeed: 8 });
  let last = performance.now();
  requestAnimationFrame(function frame(now) {
    world.advance(Math.max(0, Math.min(now - last, 20)) / 1000);
    last = now;
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    renderer.camera = { height: 20 * Math.max(1, size.height / size.width) };
    renderer.render();
    requestAnimationFrame(frame);
  });
  return ` It is on the ${world.backend.toUpperCase()}.`;
}

addEventListener("message", ({ data }: MessageEvent<Start | typeof size>) => {
  if ("width" in data) size = data;
  else void start(data).then(postMessage, (error: Error) => postMessage(` ${error.message}`));
});
