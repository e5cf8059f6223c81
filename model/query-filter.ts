/** Which colliders a query sees: those that a fixture with this filter would collide with, less one body's. */
export interface QueryFilter {
  /** If false, the three that follow do not apply. */
  readonly isFiltered: boolean;
  readonly category: number;
  readonly mask: number;
  readonly group: number;
  readonly seesSensors: boolean;
  /** A body's slot, or -1. */
  readonly ignoredBody: number;
}
