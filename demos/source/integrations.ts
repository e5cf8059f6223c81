// The Source button of an integration's page.

import { byId } from "../dom.ts";
import { showSource } from "./dialog.ts";
import type { Project } from "./project.ts";

const projects = import.meta.glob<Project>("../integrations/{pixi,three,worker}.ts", {
  query: "?project",
  import: "default",
});

const button = byId("show-source");
button.addEventListener("click", () => void showSource(projects[`../integrations/${button.dataset.name}.ts`]));
