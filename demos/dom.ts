export const byId = (id: string): HTMLElement => document.getElementById(id)!;

export function show(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Lets the page draw, and take input. */
export const breathe = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** Has a button copy some text, and say how that went. */
export function copyOnClick(button: HTMLElement, text: () => string): void {
  const label = button.textContent;
  const copy = async (): Promise<void> => navigator.clipboard.writeText(text());
  button.addEventListener("click", async () => {
    button.textContent = await copy().then(
      () => "Copied",
      () => "Select it and copy",
    );
    setTimeout(() => (button.textContent = label), 2000);
  });
}
