import { add, dot, length, normalize, scale, subtract } from "../../model/math/vec2.ts";
import { keyOfBody } from "../../model/query-filter.ts";
import type { Body, Fixture } from "../api/bodies.ts";
import type { World } from "../api/world.ts";
import { placePieces } from "../geometry/placed.ts";
import { between, nonNegative, vector } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { nameHandles } from "../input/inspect.ts";
import { options } from "../input/options.ts";
import { allowProxies } from "../input/proxies.ts";
import { frozen, type Vec2, ZERO } from "../input/vec2.ts";
import { capsule } from "../shapes/builders.ts";
import { shape as checkShape, type ShapeValue } from "../shapes/shape-value.ts";
import type { Shape } from "../shapes/shape.ts";
import { type CharacterState, hasFixture } from "../state/handle-states.ts";
import { materialChecks } from "../stores/option-checks.ts";
import { glide, isAt, isSame, shiftTarget } from "../stores/targets.ts";
import { SEES_ALL } from "../world/collider-search.ts";
import type { Registry } from "../world/registry.ts";
import { WorldHandle } from "../world/world.ts";
import type { Character, CharacterHit, CharacterMove, CharacterOptions } from "./api.ts";
import { carryOf, footingOn, keyOf, push } from "./contact.ts";
import { depthAt, escape } from "./escape.ts";
import { legOf, Mover } from "./mover.ts";
import { heightOver, pointOf, Surroundings, type Touch } from "./surroundings.ts";

/** It follows the ground once that has moved this far, so that a crate which it stands on can sleep, m. */
const LEAST_CARRY = 1e-4;

const tunables = {
  up: (value: unknown, name: string) => frozen(normalize(vector(value, name))),
  maxSlope: between(0, Math.PI / 2),
  stepHeight: nonNegative,
  snapDistance: nonNegative,
  pushForce: nonNegative,
};
const characterOptions = options({ ...tunables, position: vector, shape: checkShape, filter: materialChecks.filter });

// oxlint-disable-next-line no-unsafe-declaration-merging -- the accessors are defined from the checks, below
interface CharacterHandle extends Pick<Character, keyof typeof tunables> {}

// oxlint-disable-next-line typescript/no-unsafe-declaration-merging -- Its static block adds the interface's members.
class CharacterHandle implements Character {
  static {
    for (const key of Object.keys(tunables) as (keyof typeof tunables)[]) {
      Object.defineProperty(this.prototype, key, {
        configurable: true,
        get(this: CharacterHandle) {
          return this.#state[key];
        },
        set(this: CharacterHandle, value: unknown) {
          this.#assertOpen(key);
          this.#change({ [key]: tunables[key](value, `character.${key}`) });
        },
      });
    }
    nameHandles(this, "Character", ["position", "body", ...Object.keys(tunables)]);
  }

  readonly #world: World;
  readonly #registry: Registry;
  /** False for one that was made for a snapshot's character, which may have an older handle too. */
  readonly #isFirst: boolean;
  /** These two are as they last were. The world has the true state, and a restore may give the fixture a new handle. */
  #lastState: CharacterState;
  #lastFixture: Fixture;

  /** Before each step: every character goes along with the ground. Returns what takes that back. */
  static rideAll(world: World, registry: Registry, dt: number): () => void {
    registry.saved.characters.clear();
    const rides = CharacterHandle.allOf(world, registry).map((character) => character.#ride(dt));
    return () => rides.forEach((takeBack) => takeBack?.());
  }

  /** Oldest first. */
  static allOf(world: World, registry: Registry): CharacterHandle[] {
    const live = [...registry.saved.characters.states.values()].filter(({ fixture }) => hasFixture(registry, fixture));
    return live.sort((a, b) => a.fixture.id - b.fixture.id).map((state) => CharacterHandle.of(world, registry, state));
  }

  /** A state that has no handle is given one. From then on the world's characters ride. */
  static of(world: World, registry: Registry, state: CharacterState, isNew = false): CharacterHandle {
    registry.ride ??= (dt) => CharacterHandle.rideAll(world, registry, dt);
    if (state.own) return state.own as CharacterHandle;
    const character = new CharacterHandle(world, registry, state, isNew);
    character.#put({ ...state, own: character });
    return character;
  }

  private constructor(world: World, registry: Registry, state: CharacterState, isFirst: boolean) {
    this.#isFirst = isFirst;
    this.#world = world;
    this.#registry = registry;
    this.#lastState = state;
    this.#lastFixture = registry.fixture(state.fixture.slot);
    Object.freeze(allowProxies(this));
  }

  get destroyed(): boolean {
    return this.#fixture.destroyed;
  }

  get body(): Body {
    return this.#fixture.body;
  }

  /** After a rewind to before it was made, its id may be another character's. */
  get #state(): CharacterState {
    const state = this.#registry.saved.characters.states.get(this.#lastState.fixture.id);
    const own = (state?.own ?? this) as CharacterHandle;
    if (!state || (own !== this && own.#isFirst) || !hasFixture(this.#registry, state.fixture)) return this.#lastState;
    this.#lastFixture = this.#registry.fixture(state.fixture.slot);
    return (this.#lastState = state);
  }

  get #fixture(): Fixture {
    return this.#state && this.#lastFixture;
  }

  get position(): Vec2 {
    return this.body.position;
  }

  set position(value: Vec2) {
    this.#assertOpen("position");
    this.body.position = vector(value, "character.position");
    this.#change({ position: undefined, dropped: undefined });
  }

  get shape(): Shape {
    return this.#fixture.shape;
  }

  set shape(value: Shape) {
    this.#assertOpen("shape");
    const shape = checkShape(value, "character.shape");
    if (shape === this.shape) return;
    const position = this.#positionFor(shape);
    this.#fixture.shape = shape;
    // The coming step still takes it along the way that it has moved.
    const start = this.#registry.bodies.targets.get(this.body.index)?.start;
    if (start) glide(this.#registry.bodies, this.body.index, position, add(start, subtract(position, this.position)));
    else if (!isSame(position, this.position)) this.body.position = position;
    this.#change({ position: undefined });
  }

  fits(value: Shape): boolean {
    this.#assertAlive("fits");
    const shape = checkShape(value, "character.fits: shape");
    const surroundings = this.#surroundings(shape);
    return depthAt(surroundings, this.#positionFor(shape), ({ oneWay }) => !oneWay) <= surroundings.skin / 8;
  }

  move(given: Vec2): CharacterMove {
    this.#assertOpen("move");
    const displacement = vector(given, "character.move: displacement");
    const { search } = this.#registry;
    const { position: from } = this;
    const { up, pushForce } = this.#state;
    const surroundings = this.#surroundings(this.shape as ShapeValue);
    const start = escape(surroundings, this.#carried(0), up);
    this.#dropFrom(surroundings, start, displacement);
    const mover = new Mover(surroundings, this.#state, this.#leg(this.shape as ShapeValue), start);
    const ground = mover.move(displacement, mover.findGround());
    const hitOf = (touch: Touch): CharacterHit =>
      Object.freeze({
        ...search.pieceOf(touch.obstacle.collider),
        point: frozen(pointOf(touch)),
        normal: frozen(touch.normal),
      });
    const hits = [...new Map(mover.touches.map((touch) => [touch.obstacle.collider, touch])).values()].map(hitOf);
    const support = ground && hitOf(ground);

    const moved = frozen(subtract(mover.position, from));
    // The step takes the body there in a straight line, which must not cut the corner of a crate.
    this.#place(
      mover.position,
      !surroundings.cast(from, moved, ({ isDynamic, collider }) => isDynamic && !this.#standsOn(collider)),
    );
    this.#change({
      footing: support && footingOn(this.#registry, support),
      dropped: support ? undefined : this.#state.dropped,
    });
    for (const hit of new Map(mover.blockers.map(hitOf).map((one) => [one.body, one])).values())
      push(this.#world, hit, up, displacement, pushForce);
    return Object.freeze({
      moved,
      grounded: support !== undefined,
      ground: support?.body,
      normal: support?.normal ?? ZERO,
      hits: Object.freeze(hits),
    });
  }

  dropThrough(): void {
    this.#assertOpen("dropThrough");
    this.#change({ dropped: this.#state.dropped ?? [] });
  }

  destroy(): void {
    this.body.destroy();
  }

  /** Goes along with the ground, so that it neither lags behind that nor stands in its way. */
  #ride(dt: number): (() => void) | undefined {
    const { body, position: from } = this;
    const { bodies, model } = this.#registry;
    if (!body.enabled || body.type !== "kinematic") return undefined;
    const [before, target] = [this.#state, bodies.targets.get(body.index)];
    const position = this.#carried(dt);
    if (!isSame(position, from)) this.#place(position, true);
    const [after, { origin }] = [this.#state, model];
    return () => {
      const shift = subtract(model.origin, origin);
      // On the GPU it may have moved on since.
      if (body.destroyed || this.#state !== after || !isAt(this.position, subtract(position, shift))) return;
      // The very same state, which is what the ride before this one looks for.
      this.#put(before);
      if (isSame(position, from)) return;
      bodies.setPosition(body.index, subtract(from, shift));
      if (target) bodies.targets.set(body.index, shiftTarget(target, shift));
    };
  }

  /** Where the ground will have taken it in `dt` seconds, as far as nothing else is in the way. */
  #carried(dt: number): Vec2 {
    const { position } = this;
    const shape = this.shape as ShapeValue;
    if (!this.#state.position || !isSame(position, this.#state.position)) {
      const ground = new Mover(this.#surroundings(shape), this.#state, this.#leg(shape), position).findGround();
      const piece = ground && this.#registry.search.pieceOf(ground.obstacle.collider);
      this.#change({
        position,
        footing: ground && footingOn(this.#registry, { ...piece!, point: pointOf(ground), normal: ground.normal }),
      });
    }
    const { footing } = this.#state;
    const fixture = this.#ground();
    if (!footing || !fixture) return position;
    const { shift, next } = carryOf(this.#registry, fixture, footing, dt);
    if (length(shift) < LEAST_CARRY * this.#registry.model.unit) return position;
    this.#change({ footing: next });
    const mover = new Mover(
      this.#surroundings(shape, footing.isBelt ? undefined : fixture.body),
      this.#state,
      0,
      position,
    );
    mover.slide(shift);
    return mover.position;
  }

  /** Lets go of the one-way pieces that are level with its feet or above, for as long as it falls. */
  #dropFrom(surroundings: Surroundings, position: Vec2, displacement: Vec2): void {
    const { dropped, up } = this.#state;
    if (!dropped) return;
    if (dot(displacement, up) > 0) return this.#change({ dropped: undefined });
    const level = surroundings
      .solidAlong(position, add(position, displacement))
      .filter((obstacle) => obstacle.oneWay && heightOver(obstacle, position) <= 4 * surroundings.skin);
    const pieces = level.map(({ collider }) => this.#registry.search.pieceOf(collider));
    this.#change({
      dropped: [...dropped, ...pieces.map(({ fixture, childIndex }): [number, number] => [fixture.id, childIndex])],
    });
  }

  /** The fixture of its footing, unless that is destroyed. */
  #ground(): Fixture | undefined {
    const key = this.#state.footing?.fixture;
    return key && hasFixture(this.#registry, key) ? this.#registry.fixture(key.slot) : undefined;
  }

  #standsOn(collider: number): boolean {
    return this.#registry.search.fixtureOf(collider).body === this.#ground()?.body;
  }

  #place(position: Vec2, glides: boolean): void {
    const { bodies } = this.#registry;
    const isMoved = !isSame(position, this.position);
    if (isMoved && glides && this.body.type === "kinematic")
      glide(bodies, this.body.index, vector(position, "character.position"));
    else if (isMoved) this.body.position = position;
    this.#change({ position: this.position });
  }

  #surroundings(shape: ShapeValue, ignored?: Body): Surroundings {
    const { search, model } = this.#registry;
    const hidden = new Set([this.body, ignored ?? this.body].map(({ index }) => keyOfBody(index)));
    const drops = (collider: number): boolean => {
      const piece = this.#state.dropped && search.pieceOf(collider);
      return (
        this.#state.dropped?.some(([id, childIndex]) => id === piece!.fixture.id && childIndex === piece!.childIndex) ??
        false
      );
    };
    const sight = { ...SEES_ALL, ...this.#fixture.filter, isFiltered: true, hidden };
    return new Surroundings(search, { pieces: this.#pieces(shape), sight, space: this.body.space, drops }, model.unit);
  }

  #pieces(shape: ShapeValue) {
    return placePieces(shape, { position: ZERO, angle: this.body.angle });
  }

  #leg(shape: ShapeValue): number {
    return legOf(this.#pieces(shape), this.#state.up);
  }

  /** Where another shape has its feet in the same place. */
  #positionFor(shape: ShapeValue): Vec2 {
    return add(this.position, scale(this.#state.up, this.#leg(shape) - this.#leg(this.shape as ShapeValue)));
  }

  #change(changes: Partial<CharacterState>): void {
    this.#put({ ...this.#state, ...changes });
  }

  #put(state: CharacterState): void {
    this.#registry.saved.characters.states.set(state.fixture.id, (this.#lastState = state));
  }

  #assertAlive(member: string): void {
    if (this.destroyed)
      throw new ScreeError("destroyed", `character.${member}: the character is destroyed. Create a new one.`);
  }

  #assertOpen(member: string): void {
    this.#assertAlive(member);
    this.#registry.assertOpen(`character.${member}`);
  }
}

/** A character that slides along walls, climbs steps and slopes, and rides what it stands on. */
export function createCharacter(world: World, settings?: CharacterOptions): Character {
  const registry = WorldHandle.registryOf(world, "createCharacter: world");
  const { unit } = registry.model;
  const {
    position,
    filter,
    shape: given,
    up = frozen({ x: 0, y: 1 }),
    ...rest
  } = characterOptions(settings, "createCharacter: options");
  const shape = given ?? (capsule(scale(up, -0.6 * unit), scale(up, 0.6 * unit), 0.3 * unit) as ShapeValue);
  const sixth = (legOf(shape.pieces, up) + legOf(shape.pieces, scale(up, -1))) / 6;
  const defaults = { maxSlope: (50 * Math.PI) / 180, stepHeight: sixth, snapDistance: sixth, pushForce: 100 * unit };
  const body = world.createBody({ type: "kinematic", position, shape, filter });
  const fixture = keyOf(registry, body.fixtures[0]);
  const state = { fixture, up, ...defaults, ...rest, position: undefined, footing: undefined, dropped: undefined };
  return CharacterHandle.of(world, registry, state, true);
}

/** A world's characters, oldest first. It gives handles to those that came from a snapshot. */
export function getCharacters(world: World): Character[] {
  return CharacterHandle.allOf(world, WorldHandle.registryOf(world, "getCharacters: world"));
}
