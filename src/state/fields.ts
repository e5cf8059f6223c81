import { assertSound } from "../snapshot/container.ts";
import type { Frame, Item } from "../snapshot/item.ts";
import { entries } from "../snapshot/snapshot-data.ts";
import { DEFAULTS, fieldOptions, type FieldRecord, type Fields, type Values } from "../stores/fields.ts";

type FieldValues = ReadonlyMap<FieldRecord, Values>;

/** JSON has no Infinity, so that radius is left out. */
const encodeAll = (all: Iterable<[FieldRecord, Values]>): [number, Partial<Values>][] =>
  Array.from(all, ([{ id }, values]) => [
    id,
    { ...values, radius: values.radius === Infinity ? undefined : values.radius },
  ]);

/** The live fields, and those of the last step. A file lists as stepped only those that have changed, and new ones, which reached nothing. */
export function fieldsItem(fields: Fields): Item<Frame, { live: FieldValues; stepped: FieldValues }> {
  return {
    capture: () => ({ live: new Map(fields.live), stepped: fields.stepped }),
    encode({ live, stepped }, { header }) {
      const masked = Array.from(live, ([field, values]) => [field, { ...values, mask: 0 }] as const);
      const changed = [...new Map([...masked, ...stepped])].filter(([field]) => live.get(field) !== stepped.get(field));
      header.fields = encodeAll(live);
      header.steppedFields = encodeAll(changed.sort(([a], [b]) => a.id - b.id));
    },
    decode(_, read) {
      const records = new Map(Array.from(fields.live.keys(), (field) => [field.id, field]));
      const [live, stepped] = ["fields", "steppedFields"].map((key) =>
        read(key, entries(fieldOptions)).map(([id, given]): [FieldRecord, Values] => {
          const values = { ...DEFAULTS, ...given } as Values;
          assertSound(given.position && given.strength !== undefined);
          if (!records.has(id)) records.set(id, fields.createRecord(id, values));
          return [records.get(id)!, values];
        }),
      );
      return { live: new Map(live), stepped: new Map([...live, ...stepped]) };
    },
    load({ live, stepped }) {
      fields.clear();
      for (const [field, values] of live) fields.set(field, values);
      fields.stepped = stepped;
    },
    clear: () => fields.clear(),
  };
}
