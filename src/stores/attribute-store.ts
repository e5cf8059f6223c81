import { AttributeColumn, VALUE_TYPES, type Values, type ValueType } from "../../model/attribute.ts";
import type { Model } from "../../model/model.ts";
import type { Passes, StepPlan } from "../../model/step-plan.ts";
import type { Attribute } from "../api/attributes.ts";
import { anything, invalid } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { options } from "../input/options.ts";
import { unwrap } from "../input/proxies.ts";
import { attributeName, valuesOf, valueType } from "./attribute-checks.ts";
import { type AttributeDriver, AttributeHandle, type AttributeOwner } from "./attribute.ts";
import type { WorldGuard } from "./world-guard.ts";

/** The name of the engine's own attribute. A program cannot take it. */
export const LOADS = "load";

/** An attribute as a snapshot holds it. */
export interface SavedAttribute {
  readonly name: string;
  readonly type: ValueType;
  readonly initial: ArrayLike<number>;
  readonly values: Values;
}

interface Entry {
  readonly column: AttributeColumn;
  readonly handle: Attribute;
  /** How many kernels use it. */
  users: number;
}

const attributeOptions = options({ type: valueType, initial: anything });

/** A world's attributes. The bodies' loads are one of them, for as long as something watches those. */
export class AttributeStore implements AttributeOwner {
  private readonly entries = new Map<string, Entry>();
  private readonly loadWatchers = new Set<object>();

  constructor(
    readonly model: Model,
    readonly guard: WorldGuard,
    readonly driver: AttributeDriver,
    private readonly plan: StepPlan,
  ) {}

  /** On first access the loads are estimated. Unless they are watched, the next step drops them. */
  get loads(): Attribute {
    if (!this.entries.has(LOADS)) {
      const { column } = this.add(LOADS, "f32", [0]);
      if (this.plan.keptSubstep > 0) this.driver.estimateLoads(column, this.plan.keptSubstep);
    }
    return this.entries.get(LOADS)!.handle;
  }

  /** Has the loads measured in each step, until the returned function is called. */
  watchLoads(watcher: object = {}): () => void {
    this.loadWatchers.add(watcher);
    return () => void this.loadWatchers.delete(watcher);
  }

  /** The store's part in the coming step. */
  prepare(): Passes | undefined {
    if (this.loadWatchers.size > 0) return this.driver.measureLoads(this.columnOf(this.loads, LOADS), this.plan);
    if (this.entries.has(LOADS)) this.remove(LOADS);
    return undefined;
  }

  create(given: unknown, settings: unknown): Attribute {
    this.guard.assertOpen("createAttribute");
    const name = attributeName(given, "createAttribute: name");
    const { type = "f32", initial } = attributeOptions(settings, "createAttribute: options");
    if (this.entries.has(name)) throw invalid("createAttribute: name", name, "a new name, or use getAttribute");
    const zero = Array<number>(VALUE_TYPES[type].width).fill(0);
    return this.add(name, type, valuesOf(type, initial ?? zero, "createAttribute: options.initial")).handle;
  }

  get(name: string): Attribute | undefined {
    return name === LOADS ? undefined : this.entries.get(name)?.handle;
  }

  has(column: AttributeColumn): boolean {
    return this.entries.get(column.name)?.column === column;
  }

  /** The column of an attribute that a caller gave. */
  columnOf(value: unknown, name: string): AttributeColumn {
    if (value instanceof AttributeHandle && value.destroyed)
      throw new ScreeError("destroyed", `${name} is destroyed. Give a live attribute.`);
    const entry = value instanceof AttributeHandle ? this.entries.get(value.name) : undefined;
    if (entry && entry.handle === unwrap(value)) return entry.column;
    throw invalid(name, value, "an attribute of this world, from createAttribute");
  }

  /** Counts a kernel that has begun to use a column, or with -1 one that has stopped. */
  countUser({ name }: AttributeColumn, change: number): void {
    this.entries.get(name)!.users += change;
  }

  destroy({ name }: AttributeColumn): void {
    this.guard.assertOpen("attribute.destroy");
    if (this.entries.get(name)!.users > 0)
      throw new ScreeError("invalid-argument", `attribute.destroy: a kernel uses "${name}". Destroy that first.`);
    this.remove(name);
  }

  /** Checks that a snapshot's attributes can be loaded, and returns what loads them once its bodies are. */
  prepareRestore(saved: readonly SavedAttribute[]): () => void {
    const byName = new Map(saved.map((attribute) => [attribute.name, attribute]));
    for (const { name, type } of saved) {
      const entry = this.entries.get(name);
      if (entry?.users && entry.column.type !== type)
        throw invalid(
          `restore: the type of "${name}"`,
          type,
          `a snapshot in which it is the ${entry.column.type} that a kernel uses`,
        );
    }
    return () => {
      for (const [name, { column, users }] of this.entries) {
        if (byName.get(name)?.type === column.type) continue;
        // Kernels outlive a restore, and so what they use does too.
        if (users > 0) this.fill(column);
        else this.remove(name);
      }
      for (const { name, type, initial, values } of saved) {
        const { column } = this.entries.get(name) ?? this.add(name, type, initial);
        column.initial = initial;
        this.fill(column, values);
      }
    };
  }

  /** On the CPU: returns what brings back the attributes as they are now, once the bodies are rewound. */
  checkpoint(): () => void {
    const { model, entries } = this;
    const saved = Array.from(entries.values(), (entry) => {
      const { values, width, initial } = entry.column;
      return { entry, initial, values: values.slice(0, model.bodies.slotCount * width) };
    });
    return () => {
      // Kernels outlive a rewind, and so what they use does too.
      const spared = [...entries.values()].filter(
        (entry) => entry.users > 0 && !saved.some((one) => one.entry === entry),
      );
      entries.clear();
      for (const { entry, initial, values } of saved) {
        entry.column.initial = initial;
        entry.column.values.set(values);
        entries.set(entry.column.name, entry);
      }
      for (const entry of spared) {
        this.fill(entry.column);
        entries.set(entry.column.name, entry);
      }
      model.attributes.splice(0, Infinity, ...Array.from(entries.values(), ({ column }) => column));
    };
  }

  private add(name: string, type: ValueType, initial: ArrayLike<number>): Entry {
    const column = new AttributeColumn(name, type, Array.from(initial));
    const entry = { column, handle: new AttributeHandle(this, column), users: 0 };
    this.driver.add(column);
    this.entries.set(name, entry);
    this.model.attributes.push(column);
    this.fill(column);
    return entry;
  }

  private remove(name: string): void {
    const { column } = this.entries.get(name)!;
    this.entries.delete(name);
    this.model.attributes.splice(this.model.attributes.indexOf(column), 1);
    this.driver.remove(column);
  }

  /** With no values, every slot gets the initial one. */
  private fill(column: AttributeColumn, values?: Values): void {
    for (let slot = 0; slot < this.model.bodies.slotCount; slot++)
      column.write(slot, values, values ? slot * column.width : 0);
  }
}
