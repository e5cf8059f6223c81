import { add, dot, scale, subtract } from "../../model/math/vec2.ts";
import { ParticleField } from "../../model/particles/fluid.ts";
import type { Aabb, Transform } from "../geometry/api.ts";
import { aabb as checkAabb, placePieces, transform } from "../geometry/placed.ts";
import { invalid, vector, wholeBetween } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { allowProxies } from "../input/proxies.ts";
import { frozen, type Vec2 } from "../input/vec2.ts";
import { shape as checkShape } from "../shapes/shape-value.ts";
import type { Shape } from "../shapes/shape.ts";
import type {
  Particle,
  ParticleEvents,
  ParticleGpu,
  ParticleGroup,
  ParticleGroupOptions,
  ParticleHit,
  ParticleOptions,
  ParticleSystem,
} from "./api.ts";
import { DenseArray } from "./dense.ts";
import { holderOf } from "./fill.ts";
import { particleOptions, tunables } from "./options.ts";
import type { Population } from "./population.ts";
import type { Runner } from "./runner.ts";
import { colorOf } from "./store.ts";

type Tunable = keyof typeof tunables;

/** A system's handle. Its options become its properties in `withProperties`. */
class SystemHandle implements Omit<ParticleSystem, Tunable> {
  readonly id: number;
  readonly radius: number;
  readonly #runner: Runner;
  readonly #population: Population;
  readonly #positions: DenseArray<Float32Array>;
  readonly #velocities: DenseArray<Float32Array>;
  readonly #colors: DenseArray<Uint32Array>;
  readonly #slots: DenseArray<Uint32Array>;

  static withProperties(runner: Runner): ParticleSystem {
    const { population } = runner;
    const handle = new SystemHandle(runner);
    for (const key of Object.keys(tunables) as Tunable[]) {
      Object.defineProperty(handle, key, {
        get: () => population.settings[key],
        set: (value: unknown) => {
          handle.#tune(key, value);
        },
      });
    }
    return Object.freeze(allowProxies(handle)) as unknown as ParticleSystem;
  }

  private constructor(runner: Runner) {
    const { population } = runner;
    const { fluid } = population.store;
    const vectors = (xField: ParticleField): DenseArray<Float32Array> =>
      new DenseArray<Float32Array>(fluid, new Float32Array(0), 2, (rows, row, i) => rows[row + xField + i]);
    this.#runner = runner;
    this.#population = population;
    this.#positions = vectors(ParticleField.X);
    this.#velocities = vectors(ParticleField.VelocityX);
    this.#colors = new DenseArray<Uint32Array>(fluid, new Uint32Array(0), 1, colorOf);
    this.#slots = new DenseArray<Uint32Array>(fluid, new Uint32Array(0), 1, (_, row) => row / ParticleField.Stride);
    this.id = population.id;
    this.radius = population.settings.radius;
  }

  get destroyed(): boolean {
    return this.#population.isDestroyed;
  }

  get count(): number {
    return this.#population.count;
  }

  get particleMass(): number {
    return this.#population.particleMass;
  }

  get positions(): Float32Array {
    return this.#positions.read();
  }

  get velocities(): Float32Array {
    return this.#velocities.read();
  }

  get colors(): Uint32Array {
    return this.#colors.read();
  }

  get groups(): readonly ParticleGroup[] {
    return Object.freeze(Array.from(this.#population.groups.live.values(), ({ handle }) => handle));
  }

  get gpu(): ParticleGpu | undefined {
    return this.#population.store.driver.gpu;
  }

  createParticle(options: ParticleOptions): Particle {
    const population = this.#open("createParticle");
    const given = particleOptions(options, "createParticle: options");
    const { x, y } = vector(given.position, "createParticle: options.position");
    population.makeRoom("createParticle", 1, 0);
    const particle = population.particle(population.store.create(x, y, given));
    if (given.userData !== undefined) particle.userData = given.userData;
    population.registry.handlers.flush();
    return particle;
  }

  createGroup(options: ParticleGroupOptions): ParticleGroup {
    const population = this.#open("createGroup");
    const group = population.groups.create(options).handle;
    population.registry.handlers.flush();
    return group;
  }

  particleAt(i: number): Particle {
    const population = this.#alive("particleAt");
    return population.particle(this.#slots.read()[wholeBetween(0, this.count - 1)(i, "particleAt: i")]);
  }

  getParticle(id: number): Particle | undefined {
    const population = this.#alive("getParticle");
    if (typeof id !== "number") throw invalid("getParticle: id", id, "a particle's id");
    const slot = population.store.ids.slotOf(id);
    return slot === undefined ? undefined : population.particle(slot);
  }

  destroyInShape(shape: Shape, at?: Transform): number {
    const population = this.#open("destroyInShape");
    const pieces = placePieces(checkShape(shape, "destroyInShape: shape"), transform(at, "destroyInShape: transform"));
    const holders = pieces.map(holderOf);
    const slots = this.#findAt((x, y) => holders.some((holds) => holds(x, y)));
    population.destroyAll(slots);
    population.registry.handlers.flush();
    return slots.length;
  }

  queryAabb(aabb: Aabb): Particle[] {
    const population = this.#alive("queryAabb");
    return this.#findIn(checkAabb(aabb, "queryAabb: aabb")).map((slot) => population.particle(slot));
  }

  async read(aabb: Aabb): Promise<void> {
    const { store } = this.#open("read");
    const checked = checkAabb(aabb, "read: aabb");
    await store.driver.read(checked, () => this.#findIn(checked));
  }

  castRay(from: Vec2, to: Vec2): ParticleHit | null {
    return this.#cast("castRay", from, to, 1).at(0) ?? null;
  }

  castRayAll(from: Vec2, to: Vec2): ParticleHit[] {
    return this.#cast("castRayAll", from, to, Infinity);
  }

  on<Name extends keyof ParticleEvents>(name: Name, handler: (event: ParticleEvents[Name]) => void): () => void {
    return this.#alive("on").handlers.on(name, handler);
  }

  destroy(): void {
    if (this.destroyed) return;
    this.#open("destroy").registry.plugins.destroy([this.#runner]);
  }

  #tune(key: Tunable, value: unknown): void {
    const population = this.#open(key);
    const checked = tunables[key](value, `system.${key}`);
    const whole = key === "filter" ? Object.freeze({ ...population.settings.filter, ...(checked as object) }) : checked;
    population.settings = { ...population.settings, [key]: whole };
    population.trim(population.settings.maxCount);
    population.registry.handlers.flush();
  }

  #findAt(accepts: (x: number, y: number) => boolean): number[] {
    const { store } = this.#population;
    return store.find((slot) => accepts(store.get(slot, ParticleField.X), store.get(slot, ParticleField.Y)));
  }

  #findIn({ min, max }: Aabb): number[] {
    return this.#findAt((x, y) => x >= min.x && x <= max.x && y >= min.y && y <= max.y);
  }

  #cast(name: string, from: unknown, to: unknown, count: number): ParticleHit[] {
    const population = this.#alive(name);
    const { radius } = this;
    const start = vector(from, `${name}: from`);
    const path = subtract(vector(to, `${name}: to`), start);
    const span = dot(path, path);
    /** Where the line enters a disc. It is NaN for a miss. */
    const entryOf = (x: number, y: number): number => {
      const along = ((x - start.x) * path.x + (y - start.y) * path.y) / span;
      const aside = (x - start.x) * path.y - (y - start.y) * path.x;
      return along - Math.sqrt((radius * radius - (aside * aside) / span) / span);
    };
    return this.#findAt((x, y) => entryOf(x, y) >= 0 && entryOf(x, y) <= 1)
      .map((slot) => ({ slot, center: population.store.vector(slot, ParticleField.X) }))
      .map(({ slot, center }) => ({ slot, center, fraction: entryOf(center.x, center.y) }))
      .sort((a, b) => a.fraction - b.fraction)
      .slice(0, count)
      .map(({ slot, center, fraction }) => {
        const point = frozen(add(start, scale(path, fraction)));
        const normal = frozen(scale(subtract(point, center), 1 / radius));
        return { particle: population.particle(slot), point, normal, fraction };
      });
  }

  #alive(member: string): Population {
    if (!this.destroyed) return this.#population;
    throw new ScreeError("destroyed", `system.${member}: the particle system is destroyed. Create a new one.`);
  }

  #open(member: string): Population {
    this.#alive(member).registry.assertOpen(`system.${member}`);
    return this.#population;
  }
}

export const handleOf = (runner: Runner): ParticleSystem => (runner.handle ??= SystemHandle.withProperties(runner));
