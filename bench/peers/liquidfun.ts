/// <reference types="liquidfun-wasm" />

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { cornersOf, type Dam, waterCenterOf } from "../../scenes/tanks.ts";

type Heap = { readonly HEAPF32: Float32Array };

export interface PeerDam {
  step(): void;
  positions(): Float32Array;
  velocities(): Float32Array;
  destroy(): void;
}

/** The dam in liquidfun-wasm, with the particle iterations that it recommends. */
export async function liquidfunDam(dam: Dam): Promise<PeerDam> {
  const require = createRequire(import.meta.url);
  const load = require("liquidfun-wasm/dist/umd/Box2D.simd.js") as (options: object) => Promise<typeof Box2D & Heap>;
  const wasm = readFileSync(require.resolve("liquidfun-wasm/dist/umd/Box2D.simd.wasm"));
  const fun = await load({ wasmBinary: Uint8Array.from(wasm).buffer });
  const vector = ({ x, y }: { x: number; y: number }) => new fun.b2Vec2(x, y);
  const world = new fun.b2World(vector({ x: 0, y: -10 }));
  const tank = world.CreateBody(new fun.b2BodyDef());
  cornersOf(dam).forEach((corner, i, corners) => {
    const wall = new fun.b2EdgeShape();
    wall.SetTwoSided(vector(corner), vector(corners[(i + 1) % 4]));
    tank.CreateFixture(wall, 0);
  });
  const system = world.CreateParticleSystem(Object.assign(new fun.b2ParticleSystemDef(), { radius: dam.radius }));
  const shape = new fun.b2PolygonShape();
  // It fills a grid through the group's origin, which this puts on the other engine's first particle.
  const half = { x: dam.waterWidth / 2, y: dam.waterHeight / 2 };
  const inset = 0.75 * dam.radius;
  shape.SetAsBox(half.x, half.y, vector({ x: half.x - inset, y: half.y - inset }), 0);
  const center = waterCenterOf(dam);
  const position = vector({ x: center.x - half.x + inset, y: center.y - half.y + inset });
  system.CreateParticleGroup(Object.assign(new fun.b2ParticleGroupDef(), { shape, position }));
  const iterations = world.CalculateReasonableParticleIterations(1 / 60);
  const read = (buffer: Box2D.b2Vec2): Float32Array => {
    const start = fun.getPointer(buffer) / Float32Array.BYTES_PER_ELEMENT;
    return fun.HEAPF32.slice(start, start + 2 * system.GetParticleCount());
  };
  return {
    step: () => world.Step(1 / 60, 8, 3, iterations),
    positions: () => read(system.GetPositionBuffer()),
    velocities: () => read(system.GetVelocityBuffer()),
    destroy: () => fun.destroy(world),
  };
}
