import { RayCaster } from "../../cpu-reference/queries/cast-rays.ts";
import type { QueryTree } from "../../cpu-reference/queries/query-tree.ts";
import { BodyField } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { ONE_WAY } from "../../model/constants.ts";
import { FixtureField } from "../../model/fixture-columns.ts";
import { add, rotate } from "../../model/math/vec2.ts";
import { keyOfBody, keyOfFixture, type QueryFilter } from "../../model/query-filter.ts";
import type { Fixture } from "../api/bodies.ts";
import type { Hit } from "../api/queries.ts";
import type { WorldView } from "../events/world-view.ts";
import type { Aabb } from "../geometry/api.ts";
import type { Placed } from "../geometry/placed.ts";
import { anything, boolean, callback } from "../input/checks.ts";
import { options } from "../input/options.ts";
import type { Vec2 } from "../input/vec2.ts";
import { scaleShape } from "../shapes/scale.ts";
import { materialChecks } from "../stores/option-checks.ts";
import type { WorldGuard } from "../stores/world-guard.ts";

/** What a search needs of its world. */
interface SearchedWorld extends WorldGuard, WorldView {
  readonly tree: QueryTree;
  slotOf(body: unknown, name: string): number;
}

/** A query's options, checked. */
export interface Sight extends QueryFilter {
  readonly accept?: (fixture: Fixture) => unknown;
}

export const SEES_ALL: Sight = {
  isFiltered: false,
  category: -1,
  mask: -1,
  group: 0,
  seesSensors: false,
  heedsOneWay: false,
  hidden: new Set(),
};

const queryOptions = options({
  filter: materialChecks.filter,
  sensors: boolean,
  ignore: anything,
  accept: (value: unknown, name: string) => (callback(value, name), value as Sight["accept"]),
  oneWay: boolean,
});

/** Finds the colliders that a query sees, where the host has them. */
export class ColliderSearch {
  readonly caster: RayCaster;

  constructor(private readonly registry: SearchedWorld) {
    this.caster = new RayCaster(registry.model, registry.tree);
  }

  sightOf(name: string, settings: unknown): Sight {
    const { registry } = this;
    registry.assertAlive(name);
    if (settings === undefined) return SEES_ALL;
    const { filter, sensors = false, ignore = [], accept, oneWay = false } = queryOptions(settings, `${name}: options`);
    const slots = [ignore].flat().map((body) => registry.slotOf(body, `${name}: options.ignore`));
    const hidden = new Set(slots.filter((slot) => slot >= 0).map(keyOfBody));
    return {
      ...SEES_ALL,
      ...filter,
      isFiltered: filter !== undefined,
      seesSensors: sensors,
      heedsOneWay: oneWay,
      hidden,
      accept,
    };
  }

  /** For a query that cannot call back: asks `accept` about every fixture beforehand. */
  withoutCallback(sight: Sight): QueryFilter {
    const { registry } = this;
    if (!sight.accept) return sight;
    const hidden = new Set(sight.hidden);
    registry.fixtures.shapes.forEach((shape, slot) => {
      if (shape && !this.accepts(sight, registry.fixture(slot))) hidden.add(keyOfFixture(slot));
    });
    return { ...sight, hidden };
  }

  accepts({ accept }: Sight, fixture: Fixture): boolean {
    const { registry } = this;
    const wasLocked = registry.isLocked;
    registry.isLocked = true;
    try {
      return !accept || Boolean(accept(fixture));
    } finally {
      registry.isLocked = wasLocked;
    }
  }

  /** The colliders that it sees and whose own boxes meet `aabb`, in the order of their slots. */
  near({ min, max }: Aabb, sight: Sight): number[] {
    const { tree } = this.registry;
    const box = Float64Array.of(min.x, min.y, max.x, max.y);
    const found = tree
      .overlapping(box)
      .filter((collider) => this.caster.sees(collider, sight) && tree.meetsTightly(collider, box))
      .sort((a, b) => a - b);
    return sight.accept ? found.filter((collider) => this.accepts(sight, this.fixtureOf(collider))) : found;
  }

  placed(collider: number): Placed {
    const { fixtures } = this.registry;
    const fixture = this.field(collider, ColliderField.Fixture);
    const size = fixtures.get(fixture, FixtureField.Scale);
    const given = fixtures.shapes[fixture]!.pieces[this.field(collider, ColliderField.ChildIndex)];
    const { vertices, radius, flags, ghosts } = size === 1 ? given : scaleShape(given, size, size);
    const [position, rotation] = [this.bodyVector(collider, BodyField.X), this.bodyVector(collider, BodyField.Cos)];
    return {
      vertices: vertices.map((vertex) => add(position, rotate(rotation, vertex))),
      radius,
      flags,
      ghosts: ghosts.map((ghost) => rotate(rotation, ghost)),
    };
  }

  /** The direction from which a one-way collider is solid, on the world's axes. */
  oneWayOf(collider: number): Vec2 | undefined {
    if (!(this.field(collider, ColliderField.Flags) & ONE_WAY)) return undefined;
    const own = { x: this.field(collider, ColliderField.OneWayX), y: this.field(collider, ColliderField.OneWayY) };
    return rotate(this.bodyVector(collider, BodyField.Cos), own);
  }

  /** Two fields of its body. */
  bodyVector(collider: number, xField: BodyField): Vec2 {
    const body = this.field(collider, ColliderField.Body);
    const rows = this.registry.model.bodies.rowsFor(body);
    return { x: rows[body * BodyField.Stride + xField], y: rows[body * BodyField.Stride + xField + 1] };
  }

  pieceOf(collider: number): Pick<Hit, "fixture" | "body" | "childIndex"> {
    const fixture = this.fixtureOf(collider);
    return { fixture, body: fixture.body, childIndex: this.field(collider, ColliderField.ChildIndex) };
  }

  fixtureOf(collider: number): Fixture {
    return this.registry.fixture(this.field(collider, ColliderField.Fixture));
  }

  field(collider: number, field: ColliderField): number {
    return this.registry.fixtures.colliders.get(collider, field);
  }
}
