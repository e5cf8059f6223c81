/** Which colliders a query sees: those that a fixture with this filter would collide with, less the hidden ones. */
export interface QueryFilter {
  /** If false, the three that follow do not apply. */
  readonly isFiltered: boolean;
  readonly category: number;
  readonly mask: number;
  readonly group: number;
  readonly seesSensors: boolean;
  /** Whether a one-way collider is hit only on its solid side. */
  readonly heedsOneWay: boolean;
  /** The keys of bodies and fixtures. */
  readonly hidden: ReadonlySet<number>;
}

export const keyOfBody = (slot: number): number => 2 * slot;
export const keyOfFixture = (slot: number): number => 2 * slot + 1;
