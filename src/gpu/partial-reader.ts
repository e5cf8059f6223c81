import type { Model } from "../../model/model.ts";
import type { PartialRead } from "../backend/backend.ts";
import { subtract } from "../geometry/vectors.ts";
import type { Channel } from "./channel.ts";
import type { DeviceTable } from "./device-table.ts";
import { Selection } from "./selection.ts";
import type { WorldTables } from "./world-tables.ts";

/** A read-back that has arrived. Calling it applies it. */
export type Delivery = () => void;

/** Reads some bodies, or some rows of another table, and nothing else. */
export class PartialReader {
  /** For each body that is ahead of the rest: the read-back that it shows, and that one's step. */
  private readonly ahead = new Map<number, { readonly number: number; readonly step: number }>();

  constructor(
    private readonly model: Model,
    private readonly channel: Channel,
    private readonly tables: WorldTables,
  ) {}

  /** The step that a body shows, if that is not the world's. */
  stepOf(slot: number): number | undefined {
    const read = this.ahead.get(slot);
    return read && read.number > this.tables.clock.applied ? read.step : undefined;
  }

  /** It gives nothing if the device lacks the memory for all rows. */
  read({ slots, onRead }: PartialRead): Promise<Delivery | undefined> {
    const { model, tables, ahead } = this;
    return this.readRows(tables.bodies, slots, (latest) => {
      model.revision++;
      for (const slot of slots) {
        if (latest.number > (ahead.get(slot)?.number ?? 0)) ahead.set(slot, latest);
        onRead(slot);
      }
    });
  }

  /** `onApplied` is not called if a later read-back of all rows has come first. */
  async readRows(
    table: DeviceTable,
    slots: ArrayLike<number>,
    onApplied: (read: { readonly number: number; readonly step: number }) => void,
  ): Promise<Delivery | undefined> {
    const { model, channel, tables } = this;
    const { clock } = tables;
    const selection = new Selection(slots);
    while (!channel.isShort) {
      tables.flush();
      const { origin, stepCount: step } = model;
      const number = ++clock.now;
      const read = table.beginRead(number, selection);
      clock.partial.add(number);
      const reading = await channel.read(read.sources);
      if (!reading) {
        clock.partial.delete(number);
        continue;
      }
      return () => {
        if (channel.failure) throw channel.failure;
        clock.partial.delete(number);
        if (number > clock.applied) {
          read.apply(reading.words, reading.starts, subtract(model.origin, origin));
          onApplied({ number, step });
        }
        reading.release();
      };
    }
    return undefined;
  }
}
