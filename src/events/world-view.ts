import type { Model } from "../../model/model.ts";
import type { Listing } from "../../model/reports.ts";
import type { Body, Fixture } from "../api/bodies.ts";
import type { BodyStore } from "../stores/body-store.ts";
import type { FixtureStore } from "../stores/fixture-store.ts";

/** What it takes to turn the slots and ids of reports into handles. */
export interface WorldView {
  readonly model: Model;
  readonly bodies: BodyStore;
  readonly fixtures: FixtureStore;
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
