import { FIXTURE_COLUMNS, FixtureField } from "../../model/fixture-columns.ts";
import type { Body, Filter, Fixture } from "../api/bodies.ts";
import type { Aabb } from "../geometry/api.ts";
import { computeAabb, containsPoint } from "../geometry/shapes.ts";
import { boolean } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { nameHandles } from "../input/inspect.ts";
import { allowProxies } from "../input/proxies.ts";
import { frozenVec2, type Vec2 } from "../input/vec2.ts";
import { shape as checkShape } from "../shapes/shape-value.ts";
import type { Shape } from "../shapes/shape.ts";
import { defineOptions, type OptionsOf } from "../stores/column-options.ts";
import { materialChecks } from "../stores/option-checks.ts";
import type { Registry } from "./registry.ts";

/** A fixture's values as they were when it was destroyed. */
interface Remains {
  readonly row: Float64Array;
  readonly shape: Shape;
  readonly reports: boolean;
}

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
  readonly #registry: Registry;
  readonly #slot: number;
  #userData: unknown;
  #scaledShape: Shape | undefined;
  #remains: Remains | undefined;

  constructor(registry: Registry, slot: number, remains?: Remains, body?: Body) {
    this.#remains = remains;
    this.#registry = registry;
    this.#slot = slot;
    this.id = this.#field(FixtureField.Id);
    this.body = body ?? registry.body(this.#field(FixtureField.Body));
    Object.freeze(allowProxies(this));
  }

  get destroyed(): boolean {
    return this.#remains !== undefined || this.#registry.isDestroyed;
  }

  get shape(): Shape {
    if (this.#remains) return this.#remains.shape;
    const { fixtures } = this.#registry;
    if (this.#field(FixtureField.Scale) === 1) return fixtures.shapes[this.#slot]!;
    return (this.#scaledShape ??= fixtures.shapeOf(this.#slot));
  }

  set shape(value: Shape) {
    const registry = this.#open("shape");
    const shape = checkShape(value, "fixture.shape");
    if (shape === this.shape) return;
    registry.reserve("fixture.shape", 0, shape.pieces.length, [shape]);
    registry.tombstones.keepPieces(this.#slot);
    registry.fixtures.setShape(this.#slot, shape);
    registry.bodies.updateMass(this.body.index);
  }

  get enabled(): boolean {
    return this.#field(FixtureField.Enabled) === 1;
  }

  set enabled(value: boolean) {
    const { fixtures, bodies } = this.#open("enabled");
    if (boolean(value, "fixture.enabled") === this.enabled) return;
    fixtures.setEnabled(this.#slot, value);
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
    return this.#remains?.reports ?? this.#registry.fixtures.reports(this.#slot);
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
    return this.#userData;
  }

  set userData(value: unknown) {
    this.#assertAlive("userData");
    this.#userData = value;
    this.#registry.fixtures.written?.add(this.#slot);
  }

  containsPoint(worldPoint: Vec2): boolean {
    return containsPoint(this.shape, this.body, worldPoint);
  }

  destroy(): void {
    if (this.destroyed) return;
    this.#registry.assertOpen("fixture.destroy");
    this.#registry.destroyFixture(this.#slot);
    this.#registry.bodies.updateMass(this.body.index);
  }

  /** The slot and the remains are for a snapshot. */
  get slot(): number {
    return this.#slot;
  }

  get remains(): Remains | undefined {
    return this.#remains;
  }

  /** For the registry: keeps the fixture's last values, since its slot is about to be freed. */
  retire(): void {
    const start = this.#slot * FixtureField.Stride;
    this.#remains = {
      row: this.#registry.fixtures.table.rows.slice(start, start + FixtureField.Stride),
      shape: this.shape,
      reports: this.reportContacts,
    };
  }

  /** For a rewind, which has put the fixture back in its slot, or else gives the remains that it had. */
  revive(userData: unknown, remains?: Remains): void {
    this.#remains = remains;
    this.#scaledShape = undefined;
    this.#userData = userData;
  }

  #field(field: FixtureField): number {
    return this.#remains ? this.#remains.row[field] : this.#registry.fixtures.get(this.#slot, field);
  }

  #setMaterial(key: keyof typeof materialChecks, value: unknown): void {
    const { fixtures, bodies } = this.#open(key);
    const isUnset = value === undefined && (key === "oneWay" || key === "reportContacts");
    fixtures.setProperty(this.#slot, key, isUnset ? undefined : materialChecks[key](value, `fixture.${key}`));
    if (key === "density") bodies.updateMass(this.body.index);
    else bodies.disturb(this.body.index);
  }

  #open(member: string): Registry {
    this.#assertAlive(member);
    this.#registry.assertOpen(`fixture.${member}`);
    return this.#registry;
  }

  #assertAlive(member: string): void {
    if (!this.destroyed) return;
    throw new ScreeError(
      "destroyed",
      `fixture.${member}: fixture ${this.id} is destroyed. Check fixture.destroyed first.`,
    );
  }
}
