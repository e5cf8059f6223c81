import { FIXTURE_COLUMNS, FixtureField } from "../../model/fixture-columns.ts";
import type { Body, Filter, Fixture } from "../api/bodies.ts";
import type { FixtureRemains } from "../events/world-view.ts";
import type { Aabb } from "../geometry/api.ts";
import { computeAabb, containsPoint } from "../geometry/shapes.ts";
import { boolean } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { nameHandles } from "../input/inspect.ts";
import { allowProxies } from "../input/proxies.ts";
import { frozenVec2, type Vec2 } from "../input/vec2.ts";
import { shape as checkShape, type ShapeValue } from "../shapes/shape-value.ts";
import type { Shape } from "../shapes/shape.ts";
import { isSameShape } from "../snapshot/shape-records.ts";
import { defineOptions, type OptionsOf } from "../stores/column-options.ts";
import type { Cell, HandleKind } from "../stores/handles.ts";
import { materialChecks } from "../stores/option-checks.ts";
import type { HandleWorld } from "./handle-world.ts";

// oxlint-disable-next-line no-unsafe-declaration-merging -- the accessors are defined from the columns, below
export interface FixtureHandle extends Omit<OptionsOf<typeof FIXTURE_COLUMNS>, "staticFriction" | "reportContacts"> {}

// oxlint-disable-next-line typescript/no-unsafe-declaration-merging -- `defineOptions` adds the interface's members.
export class FixtureHandle implements Fixture {
  static {
    defineOptions(
      this.prototype,
      FIXTURE_COLUMNS,
      (fixture, field) => fixture.#field(field),
      (fixture, key, value) => fixture.#setMaterial(key, value),
    );
    nameHandles(this, "Fixture", ["id", "body", "shape", "density", "friction", "restitution", "sensor", "userData"]);
  }

  readonly id: number;
  readonly body: Body;
  readonly #world: HandleWorld;
  readonly #cell: Cell<FixtureRemains>;
  /** If it has a scale: its shape at that size. */
  #scaled: { readonly given: ShapeValue; readonly scale: number; readonly shape: ShapeValue } | undefined;

  static kindFor(world: HandleWorld): HandleKind<Fixture, FixtureRemains> {
    return {
      create: (cell) => new FixtureHandle(world, cell),
      cellOf: (fixture) => (fixture as FixtureHandle).#cell,
      remainsOf({ body, shape, reportContacts: reports, userData }, slot) {
        const row = world.fixtures.table.rows.slice(slot * FixtureField.Stride, (slot + 1) * FixtureField.Stride);
        return { row, body, shape: shape as ShapeValue, reports, userData };
      },
    };
  }

  private constructor(world: HandleWorld, cell: Cell<FixtureRemains>) {
    this.#world = world;
    this.#cell = cell;
    this.id = this.#field(FixtureField.Id);
    this.body = cell.remains?.body ?? world.body(this.#field(FixtureField.Body));
    Object.freeze(allowProxies(this));
  }

  get destroyed(): boolean {
    return this.#cell.remains !== undefined || this.#world.isDestroyed;
  }

  get shape(): Shape {
    if (this.#cell.remains) return this.#cell.remains.shape;
    const { fixtures } = this.#world;
    const [given, scale] = [fixtures.shapes[this.#cell.slot]!, this.#field(FixtureField.Scale)];
    if (scale === 1) return given;
    if (this.#scaled?.given !== given || this.#scaled.scale !== scale)
      this.#scaled = { given, scale, shape: fixtures.shapeOf(this.#cell.slot) };
    return this.#scaled.shape;
  }

  set shape(value: Shape) {
    const world = this.#open("shape");
    const shape = checkShape(value, "fixture.shape");
    if (shape === this.shape) return;
    world.reserve("fixture.shape", 0, shape.pieces.length, [shape]);
    if (this.#field(FixtureField.Scale) === 1 && isSameShape(shape, this.shape as ShapeValue)) {
      world.fixtures.setEqualShape(this.#cell.slot, shape);
      return;
    }
    world.tombstones.keepPieces(this.#cell.slot);
    world.fixtures.setShape(this.#cell.slot, shape);
    world.bodies.updateMass(this.body.index);
  }

  get enabled(): boolean {
    return this.#field(FixtureField.Enabled) === 1;
  }

  set enabled(value: boolean) {
    const { fixtures, bodies } = this.#open("enabled");
    if (boolean(value, "fixture.enabled") === this.enabled) return;
    fixtures.setEnabled(this.#cell.slot, value);
    bodies.updateMass(this.body.index);
  }

  get aabb(): Aabb {
    return computeAabb(this.shape, this.body);
  }

  get staticFriction(): number {
    const own = this.#field(FixtureField.StaticFriction);
    return Number.isNaN(own) ? this.friction : own;
  }

  set staticFriction(value: number) {
    this.#setMaterial("staticFriction", value);
  }

  get oneWay(): Vec2 | undefined {
    const [x, y] = [this.#field(FixtureField.OneWayX), this.#field(FixtureField.OneWayY)];
    return x || y ? frozenVec2(x, y) : undefined;
  }

  set oneWay(value: Vec2 | undefined) {
    this.#setMaterial("oneWay", value);
  }

  get reportContacts(): boolean {
    return this.#cell.remains?.reports ?? this.#world.fixtures.reports(this.#cell.slot);
  }

  set reportContacts(value: boolean | undefined) {
    this.#setMaterial("reportContacts", value);
  }

  get filter(): Filter {
    return Object.freeze({
      category: this.#field(FixtureField.Category),
      mask: this.#field(FixtureField.Mask),
      group: this.#field(FixtureField.Group),
    });
  }

  set filter(value: Partial<Filter>) {
    this.#setMaterial("filter", value);
  }

  get userData(): unknown {
    return this.#cell.remains ? this.#cell.remains.userData : this.#world.fixtures.userData.get(this.#cell.slot);
  }

  set userData(value: unknown) {
    this.#assertAlive("userData");
    this.#world.fixtures.setUserData(this.#cell.slot, value);
  }

  containsPoint(worldPoint: Vec2): boolean {
    return containsPoint(this.shape, this.body, worldPoint);
  }

  destroy(): void {
    if (this.destroyed) return;
    this.#world.assertOpen("fixture.destroy");
    this.#world.destroyFixture(this.#cell.slot);
    this.#world.bodies.updateMass(this.body.index);
  }

  #field(field: FixtureField): number {
    return this.#cell.remains ? this.#cell.remains.row[field] : this.#world.fixtures.get(this.#cell.slot, field);
  }

  #setMaterial(key: keyof typeof materialChecks, value: unknown): void {
    const { fixtures, bodies } = this.#open(key);
    const isUnset = value === undefined && (key === "oneWay" || key === "reportContacts");
    fixtures.setProperty(this.#cell.slot, key, isUnset ? undefined : materialChecks[key](value, `fixture.${key}`));
    if (key === "density") bodies.updateMass(this.body.index);
    else bodies.disturb(this.body.index);
  }

  #open(member: string): HandleWorld {
    this.#assertAlive(member);
    this.#world.assertOpen(`fixture.${member}`);
    return this.#world;
  }

  #assertAlive(member: string): void {
    if (!this.destroyed) return;
    throw new ScreeError(
      "destroyed",
      `fixture.${member}: fixture ${this.id} is destroyed. Check fixture.destroyed first.`,
    );
  }
}
