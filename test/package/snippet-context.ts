// What the manual's snippets take for granted.

import { box, circle, type CpuWorld, createCpuWorld } from "scree2d";
import { createParticleSystem } from "scree2d/particles";
import type { Renderer } from "scree2d/render";

/** A test may put a world here, for the next snippet. */
export const worlds: CpuWorld[] = [];

export async function createContext() {
  const world = worlds.pop() ?? createCpuWorld();
  const [frame, door, player, skater] = [0, 2, 4, 6].map((x) =>
    world.createBody({ position: { x, y: 1 }, shape: box(1, 1) }),
  );
  const positions = Float32Array.of(0, 5, 1, 5);
  return {
    world,
    frame,
    door,
    player,
    skater,
    positions,
    velocities: new Float32Array(positions.length),
    sand: world.createBodies({ positions: [9, 9], shape: circle(0.1) }),
    water: await createParticleSystem(world, { radius: 0.1 }),
    pointer: { x: 0, y: 3 },
    below: { x: 4, y: -1 },
    keys: { x: 1, up: true, down: false },
    TERRAIN: 2,
    health: 100,
    score: 0,
    // Only a browser has these.
    canvas: undefined as unknown as HTMLCanvasElement,
    renderer: undefined as unknown as Renderer,
  };
}
