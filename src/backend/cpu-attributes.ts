import type { CpuEngine } from "../../cpu-reference/engine.ts";
import { Loads } from "../../cpu-reference/solver/loads.ts";
import type { Model } from "../../model/model.ts";
import type { AttributeDriver } from "../stores/attribute.ts";

/** The CPU engine works on the columns themselves. */
export function cpuAttributes(model: Model, { broadPhase, solver }: CpuEngine): AttributeDriver {
  const loads = new Loads(model, broadPhase.list);
  return {
    add() {},
    remove() {},
    bufferOf: () => undefined,
    read: (column, slots) =>
      slots ? column.gather(column.values, slots) : column.values.slice(0, model.bodies.slotCount * column.width),
    measureLoads: (column, plan) => ({
      isPassive: true,
      afterSolve: () => loads.measure(column.values, plan.stepRate, plan.keptSubstep, solver.state),
    }),
    estimateLoads: (column, keptSubstep) => loads.measure(column.values, 1 / keptSubstep, keptSubstep),
  };
}
