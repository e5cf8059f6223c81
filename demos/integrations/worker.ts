const canvas = document.querySelector("canvas")!;
Object.assign(canvas, { width: canvas.clientWidth, height: canvas.clientHeight });
const offscreen = canvas.transferControlToOffscreen();
const worker = new Worker(new URL("./worker-thread.ts", import.meta.url), { type: "module" });
worker.postMessage({ canvas: offscreen, backend: new URLSearchParams(location.search).get("backend") ?? "auto" }, [
  offscreen,
]);
worker.addEventListener("message", ({ data }: MessageEvent<string>) => document.getElementById("status")!.append(data));
