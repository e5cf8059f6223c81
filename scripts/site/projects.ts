import { readFileSync } from "node:fs";
import { basename, extname, resolve } from "node:path";
import type { Plugin } from "vite";
import type { Project } from "../../demos/source/project.ts";
import { highlight } from "./highlight.ts";
import { singleFileOf } from "./single-file.ts";

const ROOT = resolve(import.meta.dirname, "../..");
const QUERY = "?project";
const versionsIn = (folder: string): Record<string, string> =>
  (JSON.parse(readFileSync(resolve(ROOT, folder, "package.json"), "utf8")) as Record<string, Record<string, string>>)
    .devDependencies;

const pageOf = (name: string, body: string): string => `<!doctype html>
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<title>${name}</title>
<link rel="icon" href="data:," />
<style>
  body { margin: 0; height: 100dvh; color: #d9dee7; background: #14181f; font-family: system-ui; }
  canvas { display: block; width: 100%; height: 100%; }
  p { position: absolute; top: 0; margin: 1em; pointer-events: none; }
</style>
<body>${body}
  <script type="module" src="./main.ts"></script>
</body>
`;

/** The program's files: `main.ts`, and that of any worker that it starts. */
function codeOf(path: string, name: string, isScene: boolean): Record<string, string> {
  const call = `void play(${name}, document.body);`;
  const main = singleFileOf(
    path,
    isScene ? { path: resolve(ROOT, "demos/stage/play.ts"), name: "play", call } : undefined,
  );
  const workers = [...main.matchAll(/new URL\("\.\/(.*?)"/g)].map(([, file]) => file);
  return {
    "main.ts": main,
    ...Object.fromEntries(workers.map((file) => [file, singleFileOf(resolve(path, "..", file))])),
  };
}

async function projectOf(path: string): Promise<Project> {
  const name = basename(path, ".ts");
  const isScene = basename(resolve(path, "..")) === "scenes";
  const code = codeOf(path, name, isScene);
  const libraries = Object.entries(versionsIn("tools/demos")).filter(([library]) =>
    code["main.ts"].includes(`from "${library}`),
  );
  const manifest = {
    name: `scree-${name}`,
    private: true,
    type: "module",
    scripts: { start: "vite", build: "vite build" },
    dependencies: { ...Object.fromEntries(libraries), scree2d: "file:scree2d.tgz" },
    devDependencies: { vite: versionsIn(".").vite },
  };
  const texts = {
    ...code,
    "index.html": pageOf(name, isScene ? "" : '\n  <canvas></canvas>\n  <p id="status"></p>'),
    "package.json": `${JSON.stringify(manifest, undefined, 2)}\n`,
    // A worker's default format cannot load the engine's back ends on demand.
    ...(Object.keys(code).length > 1 && { "vite.config.js": 'export default { worker: { format: "es" } };\n' }),
  };
  const files = Object.entries(texts).map(async ([file, text]) => ({
    name: file,
    text,
    html: await highlight(text, extname(file).slice(1)),
  }));
  return { name: manifest.name, files: await Promise.all(files) };
}

/** Importing a scene or an integration with `?project` gives a `Project` that runs it. */
export function projects(): Plugin {
  return {
    name: "projects",
    enforce: "pre",
    load: async (id) =>
      id.endsWith(QUERY)
        ? `export default ${JSON.stringify(await projectOf(resolve(id.slice(0, -QUERY.length))))};`
        : undefined,
  };
}
