import { ReportField, type StepReports } from "../../model/reports.ts";
import type { Contact } from "../api/events.ts";
import { type ContactWorld, readContact } from "./read-contact.ts";

/** A contact, and the start of its report's row. */
export interface Reported {
  readonly contact: Contact;
  readonly row: number;
}

/** A device keeps only an id's low 32 bits. `newest` is the highest id of its kind. */
export const wholeId = (low: number, newest: number): number => newest - ((newest - low) >>> 0);

/** One step's reports. Its methods list those of a kind. */
export class StepEvents {
  readonly rows: Float64Array;
  readonly tick: number;
  readonly step: number;
  readonly origin: StepReports["origin"];
  private readonly count: number;

  constructor(
    private readonly world: ContactWorld,
    { reports, tick, step, origin }: StepReports,
  ) {
    this.rows = reports.rows;
    this.count = reports.count;
    this.tick = tick;
    this.step = step;
    this.origin = origin;
  }

  /** `source` is the id of the plugin whose kind it is, if any. */
  rowsOf(kind: number, source = 0): number[] {
    const found = [];
    for (let row = 0; row < this.count * ReportField.Stride; row += ReportField.Stride) {
      if (this.rows[row + ReportField.Kinds] & kind && this.rows[row + ReportField.Source] === source) found.push(row);
    }
    return found;
  }

  contactsOf(kind: number): Reported[] {
    return this.rowsOf(kind).map((row) => ({ contact: readContact(this.world, this, row), row }));
  }

  /** In ascending order. */
  idsOf(kind: number, newest = this.world.bodies.ids.nextId): number[] {
    return this.subjectsOf(kind, newest).map(({ id }) => id);
  }

  /** The same, each with the start of its report's row. */
  subjectsOf(kind: number, newest = this.world.bodies.ids.nextId): { id: number; row: number }[] {
    return this.rowsOf(kind)
      .map((row) => ({ id: wholeId(this.rows[row + ReportField.A], newest), row }))
      .sort((a, b) => a.id - b.id);
  }
}
