import { strToU8, zipSync } from "fflate";
import { copyOnClick, element, messageOf } from "../dom.ts";
import type { Project } from "./project.ts";

const ADVICE = "This is the whole program. To run it, download the project and type npm install, then npm start.";

/** Saves a project as a zip file, with the engine's package in it. */
async function download({ name, files }: Project): Promise<void> {
  const response = await fetch(new URL("scree2d.tgz", document.querySelector<HTMLAnchorElement>(".brand")!.href));
  if (!response.ok) throw new Error(`The package could not be fetched: ${response.status}.`);
  const entries = Object.fromEntries(files.map((file) => [file.name, strToU8(file.text)]));
  const zip = zipSync({ [name]: { ...entries, "scree2d.tgz": new Uint8Array(await response.arrayBuffer()) } });
  element("a", { href: URL.createObjectURL(new Blob([zip])), download: `${name}.zip` }).click();
}

/** Shows a project's files over the page. */
export async function showSource(load: () => Promise<Project>): Promise<void> {
  const [copy, save, close] = ["Copy", "Download project", "Close"].map((label) => element("button", {}, label));
  const choice = element("select", { ariaLabel: "File" });
  const note = element("p", { role: "status" }, "Loading…");
  const code = element("div", { id: "source", tabIndex: 0, autofocus: true });
  const dialog = element("dialog", { ariaLabel: "Source" }, element("menu", {}, choice, copy, save, close), note, code);
  const complain = (error: unknown): void => void (note.textContent = messageOf(error));
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
  try {
    const project = await load();
    const { files } = project;
    const showFile = (): void => void (code.innerHTML = files[choice.selectedIndex].html);
    choice.append(...files.map(({ name }) => new Option(name)));
    choice.addEventListener("change", showFile);
    copyOnClick(copy, () => files[choice.selectedIndex].text);
    save.addEventListener("click", () => void download(project).catch(complain));
    note.textContent = ADVICE;
    showFile();
  } catch (error) {
    complain(error);
  }
}
