import { createWorld, type World } from "scree2d";
import type { Demo } from "./demo.ts";
import { watchKeys } from "./keys.ts";
import { WorldScreen } from "./screen.ts";

/** Plays a scene in an element, on a GPU if there is one. */
export async function play(demo: Demo, parent: HTMLElement): Promise<World> {
  const world = await createWorld(demo.options);
  const screen = new WorldScreen(world);
  const caption = document.createElement("p");
  const report = (text: string): void => void (caption.textContent = `${demo.hint} ${text}`);
  parent.append(screen.element, caption);
  report("");
  const count = demo.counts?.[world.backend === "gpu" ? "gpu" : "modest"] ?? 0;
  await screen.setUp(demo, { count, report, steering: watchKeys(() => demo.keys ?? []) });

  let last = performance.now();
  requestAnimationFrame(function frame(now) {
    const { top, bottom } = screen.element.getBoundingClientRect();
    if (bottom > 0 && top < innerHeight) {
      // At most a step a frame: a world that cannot keep up runs in slow motion.
      world.advance(Math.max(0, Math.min((now - last) / 1000, world.timeStep)));
      screen.draw();
    }
    last = now;
    requestAnimationFrame(frame);
  });
  return world;
}
