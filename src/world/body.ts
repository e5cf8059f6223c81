import { BodyField, BodyInfo } from "../../model/body-columns.ts";
import { EDIT_FORCE, EDIT_IMPULSE, EDIT_MOVE, EDIT_WAKE } from "../../model/constants.ts";
import { rotationOf } from "../../model/math/trig.ts";
import { add, length, rotate, subtract, unrotate } from "../../model/math/vec2.ts";
import type { Body, Fixture, FixtureOptions, WakeOption } from "../api/bodies.ts";
import type { BodyEvents, Contact } from "../api/events.ts";
import type { Joint } from "../api/joints.ts";
import type { BodyRemains } from "../events/world-view.ts";
import type { Aabb, MassData } from "../geometry/api.ts";
import { aabbOf } from "../geometry/placed.ts";
import { boolean, type Check, invalid, real, vector } from "../input/checks.ts";
import { nameHandles } from "../input/inspect.ts";
import { options } from "../input/options.ts";
import { allowProxies } from "../input/proxies.ts";
import { frozen, frozenVec2, type Vec2, ZERO } from "../input/vec2.ts";
import { scaleShape } from "../shapes/scale.ts";
import { shape as checkShape } from "../shapes/shape-value.ts";
import type { BodyStore } from "../stores/body-store.ts";
import type { Cell, HandleKind } from "../stores/handles.ts";
import { bodyChecks, fixtureOptions } from "../stores/option-checks.ts";
import { assertAlive, BodyState, fieldOf, storeOf } from "./body-state.ts";
import type { HandleWorld } from "./handle-world.ts";

const wakeOption = options({ wake: boolean });
const massData = options({ mass: bodyChecks.mass, center: vector, inertia: bodyChecks.inertia });
const factor: Check<number> = (value, name) => {
  if (real(value, name) !== 0) return value as number;
  throw invalid(name, value, "a factor other than 0");
};
const argument = (method: string, value: unknown): Vec2 => vector(value, `${method}: the point or vector`);

/** A body's handle: its methods, and the values derived from its properties. */
export class BodyHandle extends BodyState implements Body {
  static {
    const keys = [
      "id",
      "index",
      "type",
      "label",
      "position",
      "angle",
      "linearVelocity",
      "angularVelocity",
      "mass",
      "awake",
    ];
    nameHandles(this, "Body", [...keys, "userData"]);
  }

  readonly #world: HandleWorld;
  readonly #cell: Cell<BodyRemains>;

  static kindFor(world: HandleWorld): HandleKind<Body, BodyRemains> {
    return {
      create: (cell) => new BodyHandle(world, cell),
      cellOf: (body) => (body as BodyHandle).#cell,
      remainsOf({ awake, syncedStep, label, userData, fixtures }, slot) {
        const row = world.model.bodies.rowsFor(slot).slice(slot * BodyField.Stride, (slot + 1) * BodyField.Stride);
        const info = world.bodies.info.slice(slot * BodyInfo.Stride, (slot + 1) * BodyInfo.Stride);
        return { row, info, awake, syncedStep, label, userData, fixtures };
      },
    };
  }

  private constructor(world: HandleWorld, cell: Cell<BodyRemains>) {
    super(world, cell);
    this.#world = world;
    this.#cell = cell;
    // So a misspelt property throws rather than doing nothing.
    Object.freeze(allowProxies(this));
  }

  get worldCenter(): Vec2 {
    return frozen(add(this.position, rotate(this.#rotation(), this.localCenter)));
  }

  get speed(): number {
    return length(this.linearVelocity);
  }

  get aabb(): Aabb {
    const corners = this.fixtures.flatMap(({ aabb }) => [aabb.min, aabb.max]);
    return aabbOf([{ vertices: corners.length > 0 ? corners : [this.position], radius: 0 }]);
  }

  get joints(): readonly Joint[] {
    return Object.freeze(this.destroyed ? [] : this.#world.joints.ofBody(this.index).map(({ handle }) => handle));
  }

  get contacts(): readonly Contact[] {
    return this.#world.contacts.read("body.contacts", this.destroyed ? -1 : this.index);
  }

  on<Name extends keyof BodyEvents>(name: Name, handler: (event: BodyEvents[Name]) => void): () => void {
    assertAlive(this, "on");
    return this.#world.handlers.on(name, handler, this);
  }

  dropThrough(): void {
    this.#store("dropThrough").dropThrough(this.index);
  }

  createFixture(settings: FixtureOptions): Fixture {
    const world = this.#world;
    const store = this.#store("createFixture");
    const checked = fixtureOptions(settings, "createFixture: options");
    const shape = checkShape(checked.shape, "createFixture: options.shape");
    world.reserve("createFixture", 0, shape.pieces.length, [shape]);
    const slot = world.fixtures.create(this.index, shape, checked);
    if (checked.enabled === false) world.fixtures.setEnabled(slot, false);
    world.fixtures.setUserData(slot, checked.userData);
    store.updateMass(this.index);
    return world.fixture(slot);
  }

  setTransform(position: Vec2, angle: number): void {
    const store = this.#store("setTransform");
    const checked = vector(position, "setTransform: position");
    store.setAngle(this.index, real(angle, "setTransform: angle"));
    store.setPosition(this.index, checked);
  }

  moveTo(position: Vec2, angle?: number): void {
    const { targets } = this.#store("moveTo");
    if (this.type !== "kinematic") throw invalid("moveTo: body.type", this.type, '"kinematic", or use setTransform');
    targets.set(this.index, {
      position: vector(position, "moveTo: position"),
      angle: angle === undefined ? targets.get(this.index)?.angle : real(angle, "moveTo: angle"),
      start: targets.get(this.index)?.start,
    });
  }

  setMassData(data: Partial<MassData>): void {
    this.#store("setMassData").setMassData(this.index, massData(data, "setMassData: data"));
  }

  resetMassData(): void {
    this.#store("resetMassData").setMassData(this.index);
  }

  applyForce(force: Vec2, point?: Vec2 | WakeOption, settings?: WakeOption): void {
    this.#push("applyForce", EDIT_FORCE, vector(force, "applyForce: force"), 0, point, settings);
  }

  applyTorque(torque: number, settings?: WakeOption): void {
    this.#push("applyTorque", EDIT_FORCE, ZERO, real(torque, "applyTorque: torque"), undefined, settings);
  }

  applyLinearImpulse(impulse: Vec2, point?: Vec2 | WakeOption, settings?: WakeOption): void {
    this.#push("applyLinearImpulse", EDIT_IMPULSE, vector(impulse, "applyLinearImpulse: impulse"), 0, point, settings);
  }

  applyAngularImpulse(impulse: number, settings?: WakeOption): void {
    this.#push(
      "applyAngularImpulse",
      EDIT_IMPULSE,
      ZERO,
      real(impulse, "applyAngularImpulse: impulse"),
      undefined,
      settings,
    );
  }

  toWorldPoint(localPoint: Vec2): Vec2 {
    return frozen(add(this.position, rotate(this.#rotation(), argument("toWorldPoint", localPoint))));
  }

  toLocalPoint(worldPoint: Vec2): Vec2 {
    return frozen(this.#localPoint("toLocalPoint", worldPoint));
  }

  toWorldVector(localVector: Vec2): Vec2 {
    return frozen(rotate(this.#rotation(), argument("toWorldVector", localVector)));
  }

  toLocalVector(worldVector: Vec2): Vec2 {
    return frozen(unrotate(this.#rotation(), argument("toLocalVector", worldVector)));
  }

  velocityAt(worldPoint: Vec2): Vec2 {
    const arm = subtract(argument("velocityAt", worldPoint), this.worldCenter);
    const { linearVelocity, angularVelocity } = this;
    return frozenVec2(linearVelocity.x - angularVelocity * arm.y, linearVelocity.y + angularVelocity * arm.x);
  }

  rotate(angle: number, about?: Vec2): void {
    const store = this.#store("rotate");
    const turn = rotationOf(real(angle, "rotate: angle"));
    const pivot = about === undefined ? this.localCenter : this.#localPoint("rotate", about);
    store.edit(this.index, EDIT_WAKE | EDIT_MOVE, {
      vector: turn,
      point: subtract(pivot, rotate(turn, pivot)),
      angular: 0,
    });
  }

  scale(x: number, y: number, about?: Vec2): void {
    const { fixtures } = this.#world;
    const store = this.#store("scale");
    const factors = { x: factor(x, "scale: x"), y: factor(y, "scale: y") };
    const pivot = about === undefined ? this.localCenter : this.#localPoint("scale", about);
    const slots = fixtures.ofBody(this.index);
    const shapes = slots.map((slot) => scaleShape(fixtures.shapeOf(slot), factors.x, factors.y));
    this.#world.reserve(
      "scale",
      0,
      shapes.reduce((sum, { pieces }) => sum + pieces.length, 0),
      shapes,
    );
    for (const slot of slots) this.#world.tombstones.keepPieces(slot);
    slots.forEach((slot, i) => fixtures.setShape(slot, shapes[i]));
    const shift = { x: pivot.x * (1 - factors.x), y: pivot.y * (1 - factors.y) };
    store.edit(this.index, EDIT_WAKE | EDIT_MOVE, { vector: { x: 1, y: 0 }, point: shift, angular: 0 });
    store.updateMass(this.index);
    this.#world.joints.scaleAnchors(this.index, factors);
  }

  destroy(): void {
    if (this.destroyed) return;
    this.#store("destroy");
    this.#world.destroyBody(this.index);
    this.#world.handlers.flush();
  }

  #store(member: string): BodyStore {
    return storeOf(this.#world, this, member);
  }

  /** As (cos, sin). */
  #rotation(): Vec2 {
    return { x: fieldOf(this.#world, this.#cell, BodyField.Cos), y: fieldOf(this.#world, this.#cell, BodyField.Sin) };
  }

  #localPoint(method: string, worldPoint: unknown): Vec2 {
    return unrotate(this.#rotation(), subtract(argument(method, worldPoint), this.position));
  }

  /** `where` is a point of the world, or the wake option in its place. */
  #push(method: string, kind: number, linear: Vec2, angular: number, where: unknown, settings: unknown): void {
    const store = this.#store(method);
    const isOption =
      settings === undefined && typeof where === "object" && where !== null && !("x" in where || "y" in where);
    const { wake = true } = wakeOption(isOption ? where : settings, `${method}: options`);
    const point = isOption || where === undefined ? this.localCenter : this.#localPoint(method, where);
    if (this.type === "dynamic")
      store.edit(this.index, wake ? kind | EDIT_WAKE : kind, { vector: linear, point, angular });
  }
}
