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

type Values = Required<FieldOptions>;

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

const DEFAULTS = { radius: Infinity, falloff: "linear", swirl: 0, mask: 0xffffffff } as const;

type SavedFields = [id: number, values: Partial<Values>][];

function forStep(values: Values, wakes: boolean): ForceField {
  const { position, strength, swirl, mask } = values;
  const radius = Math.min(values.radius, BOUNDLESS);
  return { position, radius, strength, swirl, falloff: FALLOFFS[values.falloff], mask, wakes, span: 0 };
}

/** A world's force fields. */
export class Fields {
  /** The values of each live field. A change replaces the object. */
  readonly live = new Map<FieldHandle, Values>();
  /** The same as of the last step. Checkpoints share it, so a change replaces it. */
  private stepped = new Map<FieldHandle, Values>();
  private list: ForceField[] = [];
  private isStale = false;
  createdCount = 0;

  constructor(readonly guard: WorldGuard) {}

  create(settings: unknown): Field {
    const name = "createField: options";
    const { position, strength, ...rest } = fieldOptions(settings, name);
    const required = { position: vector(position, `${name}.position`), strength: real(strength, `${name}.strength`) };
    const values = { ...DEFAULTS, ...rest, ...required };
    const field = new FieldHandle(this, ++this.createdCount, values);
    this.set(field, values);
    return field;
  }

  /** For a snapshot, which lists as stepped only those that have changed or are new. JSON has no Infinity, so that is left out. */
  capture(): Record<"fields" | "steppedFields", SavedFields> {
    const save = ([{ id }, values]: [FieldHandle, Values]): SavedFields[0] => [
      id,
      { ...values, radius: values.radius === Infinity ? undefined : values.radius },
    ];
    const isNew = ([field]: [FieldHandle, Values]): boolean => !this.stepped.has(field);
    return {
      fields: [...this.live].map(save),
      steppedFields: [
        ...[...this.stepped].filter(([field, values]) => this.live.get(field) !== values),
        ...[...this.live].filter(isNew),
      ].map(save),
    };
  }

  load(fields: SavedFields, stepped: SavedFields, createdCount: number): void {
    const handles = new Map([...this.live.keys()].map((field) => [field.id, field]));
    const read = ([id, given]: SavedFields[0]): [FieldHandle, Values] => {
      const values = { ...DEFAULTS, ...given } as Values;
      if (!handles.has(id)) handles.set(id, new FieldHandle(this, id, values));
      return [handles.get(id)!, values];
    };
    for (const field of handles.values()) field.destroy();
    for (const [field, values] of fields.map(read)) this.set(field, values);
    this.stepped = new Map([...this.live, ...stepped.map(read)]);
    this.createdCount = Math.max(this.createdCount, createdCount);
    this.isStale = true;
  }

  /** Returns what brings back the fields as they are now. */
  checkpoint(): () => void {
    const [live, stepped, { createdCount, list, isStale }] = [[...this.live], this.stepped, this];
    return () => {
      for (const field of this.live.keys()) field.destroy();
      for (const [field, values] of live) this.live.set(field, values);
      Object.assign(this, { stepped, createdCount, list, isStale });
    };
  }

  /** With no values, it destroys the field. */
  set(field: FieldHandle, values?: Values): void {
    if (values) this.live.set(field, values);
    else this.live.delete(field);
    this.isStale = true;
  }

  shift(offset: Vec2): void {
    this.stepped = new Map(this.stepped);
    for (const [field, values] of this.live) {
      const shifted = { ...values, position: frozen(subtract(values.position, offset)) };
      // Nothing has moved, so a field that was unchanged stays so.
      if (this.stepped.get(field) === values) this.stepped.set(field, shifted);
      this.set(field, shifted);
    }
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
  #last: Values;

  constructor(
    fields: Fields,
    readonly id: number,
    values: Values,
  ) {
    this.#fields = fields;
    this.#last = values;
    Object.freeze(allowProxies(this));
  }

  get destroyed(): boolean {
    return !this.#fields.live.has(this) || this.#fields.guard.isDestroyed;
  }

  get position(): Vec2 {
    return this.#values().position;
  }

  set position(value: Vec2) {
    this.#write("position", value);
  }

  get strength(): number {
    return this.#values().strength;
  }

  set strength(value: number) {
    this.#write("strength", value);
  }

  get radius(): number {
    return this.#values().radius;
  }

  set radius(value: number) {
    this.#write("radius", value);
  }

  get falloff(): Values["falloff"] {
    return this.#values().falloff;
  }

  set falloff(value: Values["falloff"]) {
    this.#write("falloff", value);
  }

  get swirl(): number {
    return this.#values().swirl;
  }

  set swirl(value: number) {
    this.#write("swirl", value);
  }

  get mask(): number {
    return this.#values().mask;
  }

  set mask(value: number) {
    this.#write("mask", value);
  }

  destroy(): void {
    if (!this.destroyed) this.#fields.guard.assertOpen("field.destroy");
    this.#last = this.#values();
    this.#fields.set(this);
  }

  #values(): Values {
    return this.#fields.live.get(this) ?? this.#last;
  }

  #write<Key extends keyof Values>(key: Key, value: Values[Key]): void {
    if (this.destroyed) throw new ScreeError("destroyed", `field.${key}: the field is destroyed. Create a new one.`);
    this.#fields.guard.assertOpen(`field.${key}`);
    this.#fields.set(this, { ...this.#values(), [key]: checks[key](value, `field.${key}`) });
  }
}
