import { createWorld, regularPolygon, type WorldOptions } from "scree2d";
import { createRenderer } from "scree2d/render";
import { addDrum } from "./drum.ts";

async function start({
  canvas,
  backend,
}: {
  canvas: OffscreenCanvas;
  backend: WorldOptions["backend"];
}): Promise<string> {
  const world = await createWorld({ backend, readBack: false });
  addDrum(world, regularPolygon(6, 0.26));
  const renderer = createRenderer(world, canvas, { camera: { height: 20 }, colorBySpeed: 8 });
  let last = performance.now();
  requestAnimationFrame(function frame(now) {
    world.advance(Math.max(0, Math.min(now - last, 20)) / 1000);
    last = now;
    renderer.render();
    requestAnimationFrame(frame);
  });
  return ` It is on the ${world.backend.toUpperCase()}.`;
}

addEventListener("message", ({ data }: MessageEvent<Parameters<typeof start>[0]>) => {
  void start(data).then(postMessage, (error: Error) => postMessage(` ${error.message}`));
});
