import type { Vec2 } from "scree2d";
import type { Key } from "../stage/demo.ts";
import { watchKeys } from "../stage/keys.ts";

/** The keyboard, and the buttons of a pad on the screen. */
export class Steering {
  readonly read: () => Vec2;
  private keys: readonly Key[] = [];
  private readonly buttons: HTMLButtonElement[];

  constructor(pad: HTMLElement) {
    const held = new Set<Key>();
    const isReading = (): boolean => document.querySelector("dialog[open], input[type=text]:focus") !== null;
    this.read = watchKeys(() => (isReading() ? [] : this.keys), held);
    this.buttons = [...pad.querySelectorAll("button")];
    for (const button of this.buttons) {
      const key = button.name as Key;
      button.addEventListener("pointerdown", () => held.add(key));
      for (const name of ["pointerup", "pointerleave"]) button.addEventListener(name, () => held.delete(key));
      // A long touch would open a menu.
      button.addEventListener("contextmenu", (event) => event.preventDefault());
    }
  }

  /** Heeds these keys alone, and shows their buttons. */
  use(keys: readonly Key[]): void {
    this.keys = keys;
    for (const button of this.buttons) button.hidden = !keys.includes(button.name as Key);
    // With no other keys, left and right get a thumb each.
    this.buttons[0].parentElement!.classList.toggle("apart", !keys.includes("up"));
  }
}
