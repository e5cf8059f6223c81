import { JOINT_COLORS, SERIAL } from "../../model/constants.ts";
import { JointField } from "../../model/joint-columns.ts";
import { anything, text } from "../input/checks.ts";
import type { JointStore, SavedJoint } from "../joints/joint-store.ts";
import { JOINT_TYPES } from "../joints/kinds.ts";
import { slotList } from "../snapshot/by-slot.ts";
import { assertEachOnce, assertSound } from "../snapshot/container.ts";
import { Joint, JOINT_VALUES } from "../snapshot/format.ts";
import { Grid, holds } from "../snapshot/grid.ts";
import type { Item, Read } from "../snapshot/item.ts";
import { readValues, rowOfValues } from "../snapshot/joint-values.ts";
import { byId, type SnapshotData, userDataOf } from "../snapshot/snapshot-data.ts";
import { hasBody, type Stores } from "./bodies.ts";

/** A row of the model's with no type has only its colour and its state, and the rest follows from its joint's values. */
type Joints = readonly [rows: Grid, joints: readonly SavedJoint[]];

function decode({ model }: Stores, store: JointStore, file: SnapshotData, read: Read): Joints {
  const [labels, data] = [read("jointLabels", byId(text)), read("jointData", byId(anything))];
  const [own, types, slots] = [new Grid(JointField.Stride), new Map<number, string>(), [] as number[]];
  own.allocate(file.joints.count + file.freeJoints.count);
  let former = 0;
  const joints = file.joints.map((row): SavedJoint => {
    const { 0: id, 1: slot, 2: code, 3: bodyA, 4: bodyB, 5: jointA, 6: jointB, 7: color, 8: isBroken } = row;
    const [type, known] = [JOINT_TYPES[code], store.live.get(id)];
    const sides = type === "gear" ? [jointA, jointB] : [];
    assertSound(former < (former = id) && id <= file.header.counters.joint);
    assertSound(hasBody(file, bodyA) && hasBody(file, bodyB) && (color === SERIAL || JOINT_COLORS & (1 << color)));
    assertSound(type === "gear" || jointA + jointB === 0);
    assertSound(sides.every((side) => ["revolute", "prismatic"].includes(types.get(side)!)));
    types.set(id, type);
    slots.push(slot);
    const isSame = known?.slot === slot && known.bodyA.index === bodyA && known.bodyB.index === bodyB;
    const record = isSame && known.type === type && known.sides.every((s, k) => s.id === sides[k]) ? known : undefined;
    // Values and a row that the world has already are kept, which is much faster than making them again.
    const isKnown = record && holds(row, JOINT_VALUES, rowOfValues(record.values));
    if (isKnown)
      own.rows.set(model.joints.rows.subarray(slot * own.stride, (slot + 1) * own.stride), slot * own.stride);
    for (let i = Joint.state; i < JOINT_VALUES; i++) own.set(slot, JointField.Angle + i - Joint.state, row[i]);
    own.set(slot, JointField.Color, color);
    const values = isKnown ? record.values : readValues(type, row.subarray(JOINT_VALUES));
    const [label, userData] = [labels.get(id) ?? "", data.get(id)];
    return { id, slot, type, bodyA, bodyB, sides, values, label, userData, record, isBroken: isBroken === 1 };
  });
  assertEachOnce(own.count, slots, file.freeJoints.rows);
  return [own, joints];
}

export function jointItems(world: Stores, store: JointStore): Item<SnapshotData>[] {
  const { joints: table } = world.model;
  const item: Item<SnapshotData, Joints> = {
    capture: () => [Grid.copyOf(table.rows, table.slotCount, table.stride), store.list()],
    encode([own, joints], { header, joints: grid }, saving) {
      grid.allocate(joints.length);
      joints.forEach(({ id, slot, type, bodyA, bodyB, sides: [jointA = 0, jointB = 0], values }, i) => {
        const [row, color] = [i * Joint.stride, own.get(slot, JointField.Color)];
        grid.rows.set([id, slot, JOINT_TYPES.indexOf(type), bodyA, bodyB, jointA, jointB, color, 0, NaN], row);
        for (let k = Joint.state; k < JOINT_VALUES; k++)
          grid.set(i, k, own.get(slot, JointField.Angle + k - Joint.state));
        grid.rows.set(rowOfValues(values), row + JOINT_VALUES);
      });
      header.jointLabels = joints.flatMap(({ id, label }) => (label ? [[id, label]] : []));
      header.jointData = userDataOf(saving, joints, ({ id, userData }) => [id, userData]);
    },
    decode: (file, read) => decode(world, store, file, read),
    check: ([own]) => world.backend.reserve({ joints: own.count }),
    unload: ([, joints], isRewind) => store.unload(joints, isRewind),
    load: ([own, joints]) => store.load(own.rows, joints, (slot) => world.body(slot)),
    digest(digest) {
      for (let row = 0; row < table.slotCount * JointField.Stride; row += JointField.Stride) {
        if (table.rows[row + JointField.Type] === 0) continue;
        digest.addAll(table.rows, row + JointField.Type, row + JointField.Id);
        digest.addAll(table.rows, row + JointField.BodyA, row + JointField.Angle);
      }
    },
  };
  return [slotList(table, "freeJoints", ({ joints, freeJoints }) => joints.count + freeJoints.count), item];
}
