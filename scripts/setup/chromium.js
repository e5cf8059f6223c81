import { existsSync } from "node:fs";
import { announce, fail, findOnPath, run, toolCommand } from "./shell.js";

const onPath = () => findOnPath("chromium", "chromium-browser", "google-chrome", "google-chrome-stable");

/** The path of a Chromium: from CHROMIUM_PATH or PATH, else from apt when root, else from Playwright. */
export async function ensureChromium() {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen) return existsSync(chosen) ? chosen : fail(`CHROMIUM_PATH is ${chosen}, and there is no such file.`);
  if (onPath()) return onPath();
  const fromPlaywright = (await import("playwright")).chromium.executablePath();
  if (existsSync(fromPlaywright)) return fromPlaywright;

  if (process.getuid?.() === 0 && findOnPath("apt-get")) {
    announce("Installing Chromium with apt-get.");
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-y", "-qq", "chromium"], { DEBIAN_FRONTEND: "noninteractive" });
    if (onPath()) return onPath();
  }
  announce("Installing Chromium with Playwright.");
  run(...toolCommand("playwright", ["install", "--no-shell", "chromium"]));
  if (existsSync(fromPlaywright)) return fromPlaywright;
  return fail("Chromium could not be installed. Install it, and put it on PATH or set CHROMIUM_PATH.");
}
