// What is saved of each composite, set of copies and character.

import { FixtureField } from "../../model/fixture-columns.ts";
import type { Composite } from "../api/composites.ts";
import type { WorldView } from "../events/world-view.ts";
import { boolean, type Check, listOf, nonNegative, text, vector } from "../input/checks.ts";
import type { JointStore } from "../joints/joint-store.ts";
import { count, orElse } from "../snapshot/item.ts";
import { anyPoint, entries, record } from "../snapshot/snapshot-data.ts";
import { type HandleState, SavedHandles } from "./saved-handles.ts";

/** A member of a composite is saved as its id times `Count`, plus its kind. */
export const enum MemberKind {
  Body,
  Joint,
  Composite,
  Count,
}

const maybe = <T>(check: Check<T>): Check<T | undefined> => orElse<T | undefined>(check, () => undefined);
const ids = listOf(count);

const composite = record({ label: text, members: ids });
/** Copy by copy: the members, with 0 for one that is lost; and by copy, the composites that hold them. */
const copies = record({ spaces: ids, bodies: ids, joints: ids, nests: entries(ids) });
const fixture = record({ slot: count, id: count });
const character = record({
  fixture,
  up: vector,
  maxSlope: nonNegative,
  stepHeight: nonNegative,
  snapDistance: nonNegative,
  pushForce: nonNegative,
  /** Where it left its body. If that is elsewhere now, it has jumped, and its footing is void. */
  position: maybe(anyPoint),
  /** The point that it stands on: in the frame of the fixture's body, and where in the world it has followed that to. */
  footing: maybe(record({ fixture, local: anyPoint, point: anyPoint, normal: vector, isBelt: boolean })),
  /** While it drops through: the fixture's id and the child index of each one-way piece that it has let go of. */
  dropped: maybe(entries(count)),
});

export type CompositeState = ReturnType<typeof composite> & HandleState;
export type CopiesState = ReturnType<typeof copies> & HandleState;
export type CharacterState = ReturnType<typeof character> & HandleState;
export type FixtureKey = ReturnType<typeof fixture>;

export const hasFixture = ({ fixtures }: WorldView, { slot, id }: FixtureKey): boolean =>
  fixtures.shapes[slot] !== undefined && fixtures.get(slot, FixtureField.Id) === id;

export function savedHandlesOf(world: WorldView, joints: JointStore) {
  const hasBody = (id: number): boolean => world.bodies.ids.slotOf(id) !== undefined;
  const hasMember = (member: number): boolean =>
    [hasBody, (id: number) => joints.live.has(id), (id: number) => composites.has(id)][member % MemberKind.Count](
      Math.floor(member / MemberKind.Count),
    );
  const composites: SavedHandles<CompositeState, Composite> = new SavedHandles<CompositeState, Composite>(
    "composites",
    composite,
    ({ members }) => !members.some(hasMember),
  );
  return {
    composites,
    copies: new SavedHandles<CopiesState>("copies", copies, ({ bodies }) => !bodies.some(hasBody)),
    /** By the id of its fixture. A character has no keeper, since it rides the ground whether or not it has a handle. */
    characters: new SavedHandles<CharacterState>("characters", character, (state) => !hasFixture(world, state.fixture)),
  };
}
