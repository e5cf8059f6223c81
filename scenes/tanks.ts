import { box, chain, type World } from "scree2d";
import { createParticleSystem, type ParticleSystem, type ParticleSystemOptions } from "scree2d/particles";

/** A closed tank whose floor starts at the origin, with a block of water in that corner. All are in metres. */
export interface Dam {
  readonly width: number;
  readonly height: number;
  readonly waterWidth: number;
  readonly waterHeight: number;
  readonly radius: number;
}

/** About `count` particles, 50 deep, in a third of a tank. */
export function damOf(count: number): Dam {
  const waterWidth = 0.075 * Math.round(count / 50);
  return { width: 3 * waterWidth, height: 8, waterWidth, waterHeight: 3.75, radius: 0.05 };
}

export const cornersOf = ({ width, height }: Pick<Dam, "width" | "height">) => [
  { x: 0, y: 0 },
  { x: 0, y: height },
  { x: width, y: height },
  { x: width, y: 0 },
];

/** The water stands a radius clear of the walls. */
export const waterCenterOf = ({ waterWidth, waterHeight, radius }: Dam) => ({
  x: radius + waterWidth / 2,
  y: radius + waterHeight / 2,
});

export async function addDam(
  world: World,
  dam: Dam,
  options?: Partial<ParticleSystemOptions>,
): Promise<ParticleSystem> {
  world.createBody({ type: "static", shape: chain(cornersOf(dam), { loop: true }) });
  const water = await createParticleSystem(world, { radius: dam.radius, ...options });
  water.createGroup({ shape: box(dam.waterWidth, dam.waterHeight), position: waterCenterOf(dam) });
  return water;
}

/** Of x, y pairs: how many lie outside the tank, the x that all but one in a hundred lie before, and the mean y. */
export function measureDam(dam: Dam, positions: Float32Array): Record<"escaped" | "front" | "level", number> {
  const xs = positions.filter((_, i) => i % 2 === 0);
  const ys = positions.filter((_, i) => i % 2 === 1);
  return {
    escaped: xs.filter((x, i) => !(x >= 0 && x <= dam.width && ys[i] >= 0 && ys[i] <= dam.height)).length,
    front: xs.toSorted()[Math.floor(0.99 * xs.length)],
    level: ys.reduce((sum, y) => sum + y, 0) / ys.length,
  };
}

/** A tank that is filled from wall to wall. */
export const tankOf = (width: number, depth: number): Dam => ({
  width,
  height: 1.5 * depth + 2,
  waterWidth: width - 0.1,
  waterHeight: depth,
  radius: 0.05,
});

/** The water's depth over that which its volume at rest would fill, and its RMS speed, m/s. */
export function measureTank(
  tank: Dam,
  positions: Float32Array,
  velocities: Float32Array,
): Record<"depthShare" | "rmsSpeed", number> {
  const count = positions.length / 2;
  return {
    depthShare: (2 * measureDam(tank, positions).level * tank.width) / (count * (1.5 * tank.radius) ** 2),
    rmsSpeed: Math.sqrt(velocities.reduce((sum, value) => sum + value * value, 0) / count),
  };
}
