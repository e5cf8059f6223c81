import type { Values } from "../../model/attribute.ts";
import { BodyField } from "../../model/body-columns.ts";
import { AWAKE, COUNTED, GONE, LEFT } from "../../model/constants.ts";
import { type KernelSpec, scramble, seedOf, summableOf } from "../../model/kernel.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import type { Reports } from "../../model/reports.ts";
import type { PairList } from "../broad-phase/pair-list.ts";
import type { BodyWriter } from "./apply-bodies.ts";
import { BodyView, isWoken, ReadOnlyBodyView } from "./body-view.ts";
import type { ContactView } from "./contacts.ts";
import { KernelInputs } from "./inputs.ts";

/** What the kernels of one step share. */
export interface KernelStep {
  readonly time: { readonly dt: number; readonly step: number };
  readonly allowsSleep: boolean;
  readonly loads: Values;
}

/** Runs a kernel's `js` form. */
export class JsKernel {
  readonly inputs: KernelInputs;
  private readonly view: BodyView;
  private readonly viewA: ReadOnlyBodyView;
  private readonly viewB: ReadOnlyBodyView;
  private readonly counts: Int32Array;
  /** For each attribute that can be added to: what each body is to gain. */
  private readonly sums: Int32Array[];
  private readonly functions: object;
  private seed = 0;

  constructor(
    private readonly model: Model,
    private readonly spec: KernelSpec,
    private readonly each: (scope: never) => void,
  ) {
    this.inputs = new KernelInputs(spec);
    this.view = new BodyView(model, spec.attributes);
    this.viewA = new ReadOnlyBodyView(model, spec.attributes, "bodyA");
    this.viewB = new ReadOnlyBodyView(model, spec.attributes, "bodyB");
    this.counts = new Int32Array(spec.counters.length);
    this.sums = summableOf(spec).map(() => new Int32Array(0));
    const count = spec.counters.map((name, i) => [name, (amount: number) => void (this.counts[i] += amount | 0)]);
    const add = summableOf(spec).map(({ name }, i) => [
      name,
      (index: number, amount: number) => void (this.sums[i][index] += amount | 0),
    ]);
    this.functions = {
      count: Object.freeze(Object.fromEntries(count)),
      add: Object.freeze(Object.fromEntries(add)),
      random: () => ((this.seed = scramble(this.seed)) >>> 8) / (1 << 24),
    };
  }

  /** Each body that it takes out of the world is added to `gone`. */
  runOnBodies(step: KernelStep, writer: BodyWriter, gone: Reports): void {
    const { model, spec, view } = this;
    const { rows, slotCount } = model.bodies;
    const { islands } = model.activity;
    const scope = this.scopeOf(step, { body: view.body });
    const seed = seedOf(spec, step.time.step);
    for (let slot = 0; slot < slotCount; slot++) {
      const takesPart = spec.sleeping ? islands[slot] === AWAKE || islands[slot] < GONE : isWoken(model, slot);
      if (!takesPart || !(rows[slot * BodyField.Stride + BodyField.Categories] & spec.mask)) continue;
      view.show(slot, step.loads[slot]);
      this.seed = scramble(seed + slot);
      this.each.call(undefined, scope);
      view.storeAttributes(slot);
      const fate = writer.apply(slot, view, step.allowsSleep);
      if (fate === LEFT) gone.addLeaver(rows, slot);
      else if (fate !== 0) gone.add(fate, rows[slot * BodyField.Stride + BodyField.Id], 0);
    }
  }

  runOnContacts(step: KernelStep, view: ContactView, { first, count }: PairList): void {
    const { spec, viewA, viewB, sums } = this;
    const { slotCount } = this.model.bodies;
    const isBefore = spec.stage === "preSolve";
    const contact = isBefore ? view.preSolve : view.postSolve;
    const scope = this.scopeOf(step, { bodyA: viewA.body, bodyB: viewB.body, contact });
    const seed = seedOf(spec, step.time.step);
    for (let i = 0; i < sums.length; i++) sums[i] = withRoom(sums[i], slotCount).fill(0);
    for (let index = first; index < count; index++) {
      if (!(isBefore ? view.showBefore(index, spec.mask) : view.showAfter(index, spec.mask))) continue;
      viewA.show(view.bodyA, step.loads[view.bodyA]);
      viewB.show(view.bodyB, step.loads[view.bodyB]);
      this.seed = scramble(scramble(seed + view.bodyA) + view.bodyB);
      this.each.call(undefined, scope);
      if (isBefore) view.apply(index);
    }
    summableOf(spec).forEach(({ values }, i) => {
      for (let slot = 0; slot < slotCount; slot++) values[slot] += sums[i][slot];
    });
  }

  /** Reports what the counters have gained since the last call. */
  report(reports: Reports): void {
    this.counts.forEach((amount, i) => amount !== 0 && reports.add(COUNTED, i, amount, 0, this.spec.source));
    this.forgetCounts();
  }

  forgetCounts(): void {
    this.counts.fill(0);
  }

  private scopeOf({ time }: KernelStep, own: object): never {
    const { inputs } = this;
    inputs.update(time.dt, time.step);
    const { params, buffers } = inputs;
    return Object.freeze({ ...this.functions, ...own, params, buffers, time: inputs.time }) as never;
  }
}
