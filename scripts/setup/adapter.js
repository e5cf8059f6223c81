import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { ensureChromium } from "./chromium.js";
import { announce, CACHE, findOnPath, run } from "./shell.js";

const LAVAPIPE = join(CACHE, "lavapipe");
const LOADER = "libvulkan.so.1";

/** The adapter that Dawn finds with these environment variables, and the variables; or nothing. */
function probe(env) {
  const script = join(import.meta.dirname, "probe-adapter.js");
  const options = { env: { ...process.env, ...env }, encoding: "utf8", timeout: 60_000 };
  const { status, stdout } = spawnSync(process.execPath, [script], options);
  return status === 0 ? { ...JSON.parse(stdout.trim().split("\n").at(-1)), env } : undefined;
}

/** Tries one Vulkan driver, with the loader that came with it in case the system has none. */
function probeDriver(manifest, libraries) {
  const env = { VK_ICD_FILENAMES: manifest, XDG_RUNTIME_DIR: process.env.XDG_RUNTIME_DIR ?? CACHE };
  if (existsSync(join(libraries, LOADER))) {
    // The loader alone goes on the library path: its neighbours would shadow the system's libraries.
    const folder = join(CACHE, "vulkan-loader");
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    symlinkSync(join(libraries, LOADER), join(folder, LOADER));
    env.LD_LIBRARY_PATH = [folder, process.env.LD_LIBRARY_PATH].filter(Boolean).join(delimiter);
  }
  return probe(env);
}

function lavapipe() {
  const manifests = join(LAVAPIPE, "share/vulkan/icd.d");
  if (!existsSync(manifests) && process.platform === "linux" && findOnPath("micromamba")) {
    announce("Installing lavapipe, a software Vulkan driver, into .cache/lavapipe with micromamba.");
    const packages = ["mesa-lavapipe>=26", "libvulkan-loader"];
    run("micromamba", ["create", "-q", "-y", "-p", LAVAPIPE, "--override-channels", "-c", "conda-forge", ...packages]);
  }
  if (!existsSync(manifests)) return undefined;
  return probeDriver(join(manifests, readdirSync(manifests)[0]), join(LAVAPIPE, "lib"));
}

async function swiftShader() {
  // A distribution's `chromium` is a script, and the program lies elsewhere.
  const folders = [dirname(realpathSync(await ensureChromium())), "/usr/lib/chromium", "/usr/lib/chromium-browser"];
  const folder = folders.find((candidate) => existsSync(join(candidate, "vk_swiftshader_icd.json")));
  return folder && probeDriver(join(folder, "vk_swiftshader_icd.json"), folder);
}

/**
 * Finds an adapter for Node: what the system offers (hardware first), else lavapipe, else Chromium's
 * SwiftShader. SCREE_DRIVER picks one of the last two. Returns the environment that selects it.
 */
export async function ensureAdapter() {
  const sources = { system: () => probe({}), lavapipe, swiftshader: swiftShader };
  const asked = process.env.SCREE_DRIVER;
  for (const [name, find] of Object.entries(sources)) {
    const adapter = !asked || asked === name ? await find() : undefined;
    if (!adapter) continue;
    announce(`WebGPU adapter: ${adapter.name}${adapter.software ? " (software)" : ""}.`);
    return adapter.env;
  }
  announce(
    asked
      ? `SCREE_DRIVER is "${asked}", which gave no WebGPU adapter. Use one of: ${Object.keys(sources).join(", ")}.`
      : "No WebGPU adapter, so all GPU work will fail. Install a GPU driver, micromamba or Chromium, and run this again.",
  );
  return asked ? process.exit(1) : {};
}
