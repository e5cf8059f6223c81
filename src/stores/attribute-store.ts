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

/** An attribute as a snapshot or a checkpoint holds it. Only a checkpoint has its `handle`. */
export interface SavedAttribute {
  readonly name: string;
  readonly type: ValueType;
  readonly initial: ArrayLike<number>;
  readonly values: Values | undefined;
  readonly handle?: Attribute;
}

interface Entry {
  readonly column: AttributeColumn;
  handle: Attribute;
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

  /** Nothing, if the handle is a destroyed one. */
  find(handle: Pick<Attribute, "name">): AttributeColumn | undefined {
    const entry = this.entries.get(handle.name);
    return entry?.handle === handle ? entry.column : undefined;
  }

  handleOf({ name }: AttributeColumn): Attribute {
    return this.entries.get(name)!.handle;
  }

  /** The column of an attribute that a caller gave. */
  columnOf(value: unknown, name: string): AttributeColumn {
    if (value instanceof AttributeHandle && value.destroyed)
      throw new ScreeError("destroyed", `${name} is destroyed. Give a live attribute.`);
    const column = value instanceof AttributeHandle && this.find(unwrap(value));
    if (column) return column;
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

  /** Throws if a kernel uses an attribute that has another type in the list. */
  assertLoadable(saved: readonly SavedAttribute[], action: string): void {
    for (const { name, type } of saved) {
      const { column, users = 0 } = this.entries.get(name) ?? {};
      if (users === 0 || column!.type === type) continue;
      throw invalid(
        `${action}: the type of "${name}"`,
        type,
        `a state in which it is the ${column!.type} that a kernel uses`,
      );
    }
  }

  /** Makes these the attributes, once the bodies are loaded. Kernels outlive that, and so what they use does too. */
  load(saved: readonly SavedAttribute[]): void {
    const { entries, model } = this;
    const types = new Map(saved.map(({ name, type }) => [name, type]));
    for (const [name, { column, users }] of entries) {
      if (types.get(name) === column.type) continue;
      if (users > 0) column.fill(model.bodies.slotCount);
      else this.remove(name);
    }
    const columns = saved.map(({ name, type, initial, values, handle }) => {
      const entry = entries.get(name) ?? this.add(name, type, initial);
      entry.handle = handle ?? entry.handle;
      entry.column.initial = initial;
      entry.column.fill(model.bodies.slotCount, values);
      return entry.column;
    });
    model.attributes.splice(0, Infinity, ...new Set([...columns, ...model.attributes]));
  }

  private add(name: string, type: ValueType, initial: ArrayLike<number>): Entry {
    const column = new AttributeColumn(name, type, Array.from(initial));
    const entry = { column, handle: new AttributeHandle(this, column), users: 0 };
    this.driver.add(column);
    this.entries.set(name, entry);
    this.model.attributes.push(column);
    column.fill(this.model.bodies.slotCount);
    return entry;
  }

  private remove(name: string): void {
    const { column } = this.entries.get(name)!;
    this.entries.delete(name);
    this.model.attributes.splice(this.model.attributes.indexOf(column), 1);
    this.driver.remove(column);
  }
}
