import { FIXTURE_COLUMNS, FixtureField } from "../../model/fixture-columns.ts";
import type { Body, Filter, Fixture } from "../api/bodies.ts";
import type { Aabb } from "../geometry/api.ts";
import { computeAabb, containsPoint } from "../geometry/shapes.ts";
import { ScreeError } from "../input/error.ts";
import { allowProxies } from "../input/proxies.ts";
import { frozenVec2, type Vec2 } from "../input/vec2.ts";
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
  }

  containsPoint(worldPoint: Vec2): boolean {
    this.#assertAlive("containsPoint");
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

  #field(field: FixtureField): number {
    return this.#remains ? this.#remains.row[field] : this.#registry.fixtures.get(this.#slot, field);
  }

  #setMaterial(key: keyof typeof materialChecks, value: unknown): void {
    const { fixtures, bodies } = this.#registry;
    this.#assertAlive(key);
    this.#registry.assertOpen(`fixture.${key}`);
    const isUnset = value === undefined && (key === "oneWay" || key === "reportContacts");
    fixtures.setProperty(this.#slot, key, isUnset ? undefined : materialChecks[key](value, `fixture.${key}`));
    if (key === "density") bodies.updateMass(this.body.index);
    else bodies.disturb(this.body.index);
  }

  #assertAlive(member: string): void {
    if (!this.destroyed) return;
    throw new ScreeError(
      "destroyed",
      `fixture.${member}: fixture ${this.id} is destroyed. Check fixture.destroyed first.`,
    );
  }
}
