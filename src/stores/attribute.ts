import type { AttributeColumn, Values } from "../../model/attribute.ts";
import type { Model } from "../../model/model.ts";
import type { Passes, StepPlan } from "../../model/step-plan.ts";
import { wholeBetween } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { allowProxies } from "../input/proxies.ts";
import { checkEach, valuesOf } from "./attribute-checks.ts";
import type { WorldGuard } from "./world-guard.ts";

/** A back end's part in attributes. */
export interface AttributeDriver {
  add(column: AttributeColumn): void;
  remove(column: AttributeColumn): void;
  bufferOf(column: AttributeColumn): GPUBuffer | undefined;
  /** As of the call: the values of some slots, or of all. Nothing, if the steps before it could not be taken. */
  read(column: AttributeColumn, slots?: ArrayLike<number>): Promise<Values | undefined> | Values;
  /** What fills a column with the bodies' loads in the coming step. */
  measureLoads(column: AttributeColumn, plan: StepPlan): Passes;
  /** Fills it now, from the impulses that are kept between steps. They act over `keptSubstep` seconds. */
  estimateLoads(column: AttributeColumn, keptSubstep: number): void;
}

/** What an attribute's handle needs of its store. */
export interface AttributeOwner {
  readonly model: Model;
  readonly guard: WorldGuard;
  readonly driver: AttributeDriver;
  find(handle: AttributeHandle): AttributeColumn | undefined;
  destroy(column: AttributeColumn): void;
}

export class AttributeHandle {
  readonly name: string;
  readonly type: AttributeColumn["type"];
  readonly #owner: AttributeOwner;

  constructor(owner: AttributeOwner, column: AttributeColumn) {
    this.#owner = owner;
    this.name = column.name;
    this.type = column.type;
    Object.freeze(allowProxies(this));
  }

  get destroyed(): boolean {
    return this.#owner.guard.isDestroyed || !this.#owner.find(this);
  }

  get #column(): AttributeColumn {
    return this.#owner.find(this)!;
  }

  get buffer(): GPUBuffer | undefined {
    return this.destroyed ? undefined : this.#owner.driver.bufferOf(this.#column);
  }

  set(given: unknown, indices?: unknown): void {
    const slots = this.#slots("set", indices);
    const column = this.#column;
    this.#owner.guard.assertOpen("attribute.set");
    const count = slots?.length ?? this.#owner.model.bodies.slotCount;
    const values = valuesOf(column.type, given, "attribute.set: values", count);
    const stride = values.length === column.width ? 0 : column.width;
    for (let i = 0; i < count; i++) column.write(slots ? slots[i] : i, values, i * stride);
  }

  async read(indices?: unknown): Promise<Values> {
    const slots = this.#slots("read", indices);
    return (await this.#owner.driver.read(this.#column, slots)) ?? this.read(slots);
  }

  destroy(): void {
    if (!this.destroyed) this.#owner.destroy(this.#column);
  }

  #slots(method: string, indices: unknown): ArrayLike<number> | undefined {
    if (this.destroyed)
      throw new ScreeError("destroyed", `attribute.${method}: "${this.name}" is destroyed. Create a new one.`);
    if (indices === undefined) return undefined;
    return checkEach(indices, `attribute.${method}: indices`, wholeBetween(0, this.#owner.model.bodies.slotCount - 1));
  }
}
