import { ColliderField } from "../../model/collider-columns.ts";
import { type Listing, ReportField } from "../../model/reports.ts";
import type { Contact } from "../api/events.ts";
import { ScreeError } from "../input/error.ts";
import { compareContacts, type ContactWorld, readContact } from "./read-contact.ts";

/** The contacts of step `syncedStep`. Objects are made only for those that are asked for. */
export class ContactList {
  private indexed: Listing | undefined;
  /** The starts of the rows of each body's reports, and of all under `undefined`. */
  private readonly rowsByBody = new Map<number | undefined, number[]>();

  constructor(
    private readonly world: ContactWorld,
    readonly isTracked: boolean,
  ) {}

  /** Of the body in a slot, or with none of the world. */
  read(name: string, body?: number): readonly Contact[] {
    const { world } = this;
    if (!this.isTracked) {
      throw new ScreeError(
        "invalid-argument",
        `${name}: contacts are not listed. Create the world with trackContacts: true.`,
      );
    }
    const { listing } = world.backend;
    if (listing !== this.indexed) this.index(listing);
    const source = { ...listing, rows: listing.reports.rows };
    const rows = (this.rowsByBody.get(body) ?? []).filter((row) => this.isCurrent(listing, row));
    const contacts = rows.map((row) => readContact(world, source, row));
    // A dormant pair is described anew, and may have parted in its last step.
    return Object.freeze(contacts.filter(({ touching, points }) => touching || points.length).sort(compareContacts));
  }

  /** A collider that was destroyed, disabled or given another filter since the step has no contacts. */
  private isCurrent({ reports: { rows }, tick }: Listing, row: number): boolean {
    const { colliders } = this.world.fixtures;
    const renewedAt = (field: ReportField): number => colliders.get(rows[row + field], ColliderField.RenewedAt);
    return Math.max(renewedAt(ReportField.A), renewedAt(ReportField.B)) < tick;
  }

  private index(listing: Listing): void {
    const { rowsByBody } = this;
    const { rows, count } = listing.reports;
    const bodyAt = (at: number): number => this.world.fixtures.colliders.get(rows[at], ColliderField.Body);
    this.indexed = listing;
    rowsByBody.clear();
    for (let row = 0; row < count * ReportField.Stride; row += ReportField.Stride) {
      for (const body of [undefined, bodyAt(row + ReportField.A), bodyAt(row + ReportField.B)]) {
        if (!rowsByBody.get(body)?.push(row)) rowsByBody.set(body, [row]);
      }
    }
  }
}
