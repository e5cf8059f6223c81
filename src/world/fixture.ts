import { ColliderField } from "../../cpu-reference/model/fields.ts";
import { ScreeError } from "../error.ts";
import type { Shape } from "../shapes/shape.ts";
import type { Body, Filter, Fixture } from "./body-api.ts";
import { FixtureInfo } from "./fixture-store.ts";
import { materialChecks } from "./option-checks.ts";
import type { Registry } from "./registry.ts";

export class FixtureHandle implements Fixture {
  readonly id: number;
  readonly body: Body;
  readonly shape: Shape;
  readonly #registry: Registry;
  readonly #slot: number;
  #userData: unknown;
  /** Its values as they were when it was destroyed. */
  #remains: { readonly row: Float64Array; readonly density: number } | undefined;

  constructor(registry: Registry, slot: number) {
    const { fixtures } = registry;
    this.#registry = registry;
    this.#slot = slot;
    this.id = fixtures.info[slot * FixtureInfo.Stride + FixtureInfo.Id];
    this.body = registry.body(fixtures.bodyOf(slot));
    this.shape = fixtures.shapes[slot]!;
    Object.freeze(this);
  }

  get destroyed(): boolean {
    return this.#remains !== undefined || this.#registry.isDestroyed;
  }

  get density(): number {
    return (
      this.#remains?.density ?? this.#registry.fixtures.info[this.#slot * FixtureInfo.Stride + FixtureInfo.Density]
    );
  }

  set density(value: number) {
    this.#setMaterial("density", value);
    this.#registry.bodies.updateMass(this.body.index);
  }

  get friction(): number {
    return this.#field(ColliderField.Friction);
  }

  set friction(value: number) {
    this.#setMaterial("friction", value);
  }

  get restitution(): number {
    return this.#field(ColliderField.Restitution);
  }

  set restitution(value: number) {
    this.#setMaterial("restitution", value);
  }

  get filter(): Filter {
    return Object.freeze({
      category: this.#field(ColliderField.Category),
      mask: this.#field(ColliderField.Mask),
      group: this.#field(ColliderField.Group),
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

  destroy(): void {
    if (this.destroyed) return;
    this.#registry.destroyFixture(this.#slot);
    this.#registry.bodies.updateMass(this.body.index);
  }

  /** For the registry: keeps the fixture's last values, since its slot is about to be freed. */
  retire(): void {
    const start = this.#slot * ColliderField.Stride;
    const row = this.#registry.model.colliders.rows.slice(start, start + ColliderField.Stride);
    this.#remains = { row, density: this.density };
  }

  #field(field: ColliderField): number {
    if (this.#remains) return this.#remains.row[field];
    return this.#registry.model.colliders.rows[this.#slot * ColliderField.Stride + field];
  }

  #setMaterial(key: keyof typeof materialChecks, value: unknown): void {
    this.#assertAlive(key);
    this.#registry.fixtures.setMaterial(this.#slot, { [key]: materialChecks[key](value, `fixture.${key}`) });
  }

  #assertAlive(member: string): void {
    if (!this.destroyed) return;
    throw new ScreeError(
      "destroyed",
      `fixture.${member}: fixture ${this.id} is destroyed. Check fixture.destroyed first.`,
    );
  }
}
