import type { Vec2 } from "scree2d";
import type { Key } from "./demo.ts";

const KEY_CODES: Readonly<Record<Key, readonly string[]>> = {
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  down: ["ArrowDown", "KeyS"],
  up: ["ArrowUp", "KeyW"],
};

/** Follows those of the arrows and WASD that are wanted, in `held`, and leaves the rest to the page. */
export function watchKeys(wanted: () => readonly Key[], held = new Set<Key>()): () => Vec2 {
  const press = (event: KeyboardEvent): void => {
    const key = wanted().find((name) => KEY_CODES[name].includes(event.code));
    if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    held.add(key);
  };
  const release = ({ code }: KeyboardEvent): void => {
    for (const key of held) if (KEY_CODES[key].includes(code)) held.delete(key);
  };
  // A control that has the focus may keep keys to itself, so these listen first.
  addEventListener("keydown", press, { capture: true });
  addEventListener("keyup", release, { capture: true });
  addEventListener("blur", () => held.clear());
  const axis = (less: Key, more: Key): number => Number(held.has(more)) - Number(held.has(less));
  return () => ({ x: axis("left", "right"), y: axis("down", "up") });
}
