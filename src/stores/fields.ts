import { FALLOFF_CONSTANT, FALLOFF_INVERSE_SQUARE, FALLOFF_LINEAR } from "../../model/constants.ts";
import { appendFieldTree } from "../../model/field-tree.ts";
import type { ForceField } from "../../model/force-field.ts";
import { subtract } from "../../model/math/vec2.ts";
import type { Field, FieldOptions } from "../api/world.ts";
import { type Check, oneOf, positive, real, vector } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { nameHandles } from "../input/inspect.ts";
import { options } from "../input/options.ts";
import { allowProxies } from "../input/proxies.ts";
import { frozen, type Vec2 } from "../input/vec2.ts";
import { bits } from "./option-checks.ts";
import type { WorldGuard } from "./world-guard.ts";

export type Values = Required<FieldOptions>;

/** A field. Its `values` are those that getters show, also once it is destroyed. A change replaces them. */
export interface FieldRecord {
  readonly id: number;
  handle: Field;
  values: Values;
}

const FALLOFFS = { constant: FALLOFF_CONSTANT, linear: FALLOFF_LINEAR, "inverse-square": FALLOFF_INVERSE_SQUARE };
/** Stands for no radius, as WGSL may assume that nothing is infinite. */
const BOUNDLESS = 1e30;

const checks: { [Key in keyof Values]: Check<Values[Key]> } = {
  position: vector,
  strength: real,
  radius: (value, name) => (value === Infinity ? value : positive(value, name)),
  falloff: oneOf("constant", "linear", "inverse-square"),
  swirl: real,
  mask: bits,
};
export const fieldOptions = options(checks);

export const DEFAULTS = { radius: Infinity, falloff: "linear", swirl: 0, mask: 0xffffffff } as const;

function forStep(values: Values, wakes: boolean): ForceField {
  const { position, strength, swirl, mask } = values;
  const radius = Math.min(values.radius, BOUNDLESS);
  return { position, radius, strength, swirl, falloff: FALLOFFS[values.falloff], mask, wakes, span: 0 };
}

/** A world's force fields. */
export class Fields {
  /** The values of each live field. */
  readonly live = new Map<FieldRecord, Values>();
  /** The same as of the last step. Checkpoints share it, so a change replaces it. */
  stepped: ReadonlyMap<FieldRecord, Values> = new Map();
  nextId = 1;
  private list: ForceField[] = [];
  private isStale = false;

  constructor(readonly guard: WorldGuard) {}

  create(settings: unknown): Field {
    const name = "createField: options";
    const { position, strength, ...rest } = fieldOptions(settings, name);
    const required = { position: vector(position, `${name}.position`), strength: real(strength, `${name}.strength`) };
    const values = { ...DEFAULTS, ...rest, ...required };
    const field = this.createRecord(this.nextId++, values);
    this.set(field, values);
    return field.handle;
  }

  /** It is not live until it is `set`. */
  createRecord(id: number, values: Values): FieldRecord {
    const record = { id, values } as FieldRecord;
    record.handle = new FieldHandle(this, record);
    return record;
  }

  /** With no values, it destroys the field. */
  set(field: FieldRecord, values?: Values): void {
    if (values) this.live.set(field, (field.values = values));
    else this.live.delete(field);
    this.isStale = true;
  }

  clear(): void {
    this.live.clear();
    this.isStale = true;
  }

  shift(offset: Vec2): void {
    const shifted = (values: Values): Values => ({ ...values, position: frozen(subtract(values.position, offset)) });
    const stepped = new Map(Array.from(this.stepped, ([field, values]) => [field, shifted(values)]));
    // Nothing has moved, so a field that was unchanged stays so.
    for (const [field, values] of this.live)
      this.set(field, this.stepped.get(field) === values ? stepped.get(field) : shifted(values));
    this.stepped = stepped;
  }

  /** For a step that was refused: the fields are as they were `stepped` before it. */
  takeBack(stepped: Fields["stepped"]): void {
    this.stepped = stepped;
    this.isStale = true;
  }

  /** The fields for the coming step. One that has changed wakes what it reaches, and what it reached before. */
  takeForStep(): readonly ForceField[] {
    if (!this.isStale) return this.list;
    const { live, stepped } = this;
    const former = [...stepped].filter(([field, values]) => live.get(field) !== values);
    this.list = [];
    appendFieldTree(
      [...live].map(([field, values]) => forStep(values, stepped.get(field) !== values)),
      this.list,
    );
    appendFieldTree(
      former.map(([, values]) => forStep({ ...values, strength: 0, swirl: 0 }, true)),
      this.list,
    );
    this.stepped = new Map(live);
    this.isStale = this.list.some(({ wakes }) => wakes);
    return this.list;
  }
}

class FieldHandle implements Field {
  static {
    nameHandles(this, "Field", Object.keys(checks));
  }

  readonly #fields: Fields;
  readonly #record: FieldRecord;

  constructor(fields: Fields, record: FieldRecord) {
    this.#fields = fields;
    this.#record = record;
    Object.freeze(allowProxies(this));
  }

  get destroyed(): boolean {
    return !this.#fields.live.has(this.#record) || this.#fields.guard.isDestroyed;
  }

  get position(): Vec2 {
    return this.#record.values.position;
  }

  set position(value: Vec2) {
    this.#write("position", value);
  }

  get strength(): number {
    return this.#record.values.strength;
  }

  set strength(value: number) {
    this.#write("strength", value);
  }

  get radius(): number {
    return this.#record.values.radius;
  }

  set radius(value: number) {
    this.#write("radius", value);
  }

  get falloff(): Values["falloff"] {
    return this.#record.values.falloff;
  }

  set falloff(value: Values["falloff"]) {
    this.#write("falloff", value);
  }

  get swirl(): number {
    return this.#record.values.swirl;
  }

  set swirl(value: number) {
    this.#write("swirl", value);
  }

  get mask(): number {
    return this.#record.values.mask;
  }

  set mask(value: number) {
    this.#write("mask", value);
  }

  destroy(): void {
    if (!this.destroyed) this.#fields.guard.assertOpen("field.destroy");
    this.#fields.set(this.#record);
  }

  #write<Key extends keyof Values>(key: Key, value: Values[Key]): void {
    if (this.destroyed) throw new ScreeError("destroyed", `field.${key}: the field is destroyed. Create a new one.`);
    this.#fields.guard.assertOpen(`field.${key}`);
    this.#fields.set(this.#record, { ...this.#record.values, [key]: checks[key](value, `field.${key}`) });
  }
}
