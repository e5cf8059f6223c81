import type { Vec2 } from "scree2d";

const KEYS: Readonly<Partial<Record<string, string>>> = {
  ArrowLeft: "left",
  KeyA: "left",
  ArrowRight: "right",
  KeyD: "right",
  ArrowUp: "up",
  KeyW: "up",
  ArrowDown: "down",
  KeyS: "down",
};

/** Follows the keys and the buttons of `pad`. The keys are left to the page while the pad is hidden. */
export function watchSteering(pad: HTMLElement): () => Vec2 {
  const held = new Set<string | undefined>();
  const press = (event: KeyboardEvent): void => {
    if (!KEYS[event.code] || pad.hidden) return;
    event.preventDefault();
    held.add(KEYS[event.code]);
  };
  // The controls keep keys to themselves once one of them has been used, so these listen first.
  addEventListener("keydown", press, { capture: true });
  addEventListener("keyup", ({ code }) => held.delete(KEYS[code]), { capture: true });
  addEventListener("blur", () => held.clear());
  for (const button of pad.querySelectorAll("button")) {
    button.addEventListener("pointerdown", () => held.add(button.name));
    for (const name of ["pointerup", "pointerleave"]) button.addEventListener(name, () => held.delete(button.name));
  }
  const axis = (less: string, more: string): number => Number(held.has(more)) - Number(held.has(less));
  return () => ({ x: axis("left", "right"), y: axis("down", "up") });
}
