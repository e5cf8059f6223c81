import { withRoom } from "../../model/math/grow.ts";
import { invalid, reals, wholeBetween } from "../input/checks.ts";
import type { Frame } from "./painter.ts";

/** Checks that a list holds whole numbers in a range. Only a wrong one is named. */
export function assertWhole(
  list: ArrayLike<unknown>,
  min: number,
  max: number,
  name: string,
): asserts list is ArrayLike<number> {
  for (let i = 0; i < list.length; i++) {
    const item = list[i] as number;
    if (!(Number.isInteger(item) && item >= min && item <= max)) wholeBetween(min, max)(item, `${name}[${i}]`);
  }
}

/** The colours that a program gave its bodies. */
export class BodyColors {
  values: Frame["colors"] = new Uint32Array(1);
  private start = Infinity;
  private end = 0;

  set(colors: unknown, indices: unknown, slotCount: number): void {
    const list = typeof colors === "number" ? [colors] : reals(colors, "setColors: colors");
    const slots = indices === undefined ? undefined : reals(indices, "setColors: indices");
    const count = slots?.length ?? (typeof colors === "number" ? slotCount : Math.min(list.length, slotCount));
    if (typeof colors !== "number" && list.length !== count)
      throw invalid("setColors: colors", colors, `${count} colours`);
    assertWhole(list, -1, 0xffffff, "setColors: colors");
    if (slots) assertWhole(slots, 0, slotCount - 1, "setColors: indices");

    this.values = withRoom(this.values, slotCount);
    for (let i = 0; i < count; i++) {
      const slot = slots ? slots[i] : i;
      const color = list[i % list.length];
      this.values[slot] = color < 0 ? 0 : 0xff000000 | color;
      this.start = Math.min(this.start, slot);
      this.end = Math.max(this.end, slot + 1);
    }
  }

  takeChanged(): Frame["changed"] {
    const { start, end } = this;
    this.start = Infinity;
    this.end = 0;
    return { start, end };
  }
}
