import type { Model } from "../../model/model.ts";
import type { Listing } from "../../model/reports.ts";
import type { Body, Fixture } from "../api/bodies.ts";
import type { ShapeValue } from "../shapes/shape-value.ts";
import type { BodyStore } from "../stores/body-store.ts";
import type { FixtureStore } from "../stores/fixture-store.ts";
import type { Handles } from "../stores/handles.ts";

/** A body's values as they were when it was destroyed. */
export interface BodyRemains extends Pick<Body, "awake" | "syncedStep" | "label" | "fixtures"> {
  readonly row: Float64Array;
  readonly info: Float64Array;
  readonly userData: unknown;
}

/** Likewise a fixture's. */
export interface FixtureRemains {
  readonly row: Float64Array;
  readonly body: Body;
  readonly shape: ShapeValue;
  readonly reports: boolean;
  readonly userData: unknown;
}

/** What it takes to turn the slots and ids of reports into handles. */
export interface WorldView {
  readonly model: Model;
  readonly bodies: BodyStore;
  readonly fixtures: FixtureStore;
  readonly bodyHandles: Handles<Body, BodyRemains>;
  readonly fixtureHandles: Handles<Fixture, FixtureRemains>;
  readonly backend: {
    /** The contacts of step `syncedStep`, if the plans list them. */
    readonly listing: Listing;
    /** The tick of the oldest step whose reports have yet to be taken, or Infinity. */
    readonly oldestReportTick: number;
    syncedStepOf(slot: number): number;
  };
  body(slot: number): Body;
  fixture(slot: number): Fixture;
}
