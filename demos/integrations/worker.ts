const canvas = document.querySelector("canvas")!;
const offscreen = canvas.transferControlToOffscreen();
const worker = new Worker(new URL("./worker-thread.ts", import.meta.url), { type: "module" });
const backend = new URLSearchParams(location.search).get("backend") ?? "auto";
worker.postMessage({ canvas: offscreen, backend }, [offscreen]);
worker.addEventListener("message", ({ data }: MessageEvent<string>) => document.getElementById("status")!.append(data));

// Only the worker can size the canvas now.
new ResizeObserver(() => {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(
    (size) => Math.ceil(size * devicePixelRatio) || 1,
  );
  worker.postMessage({ width, height });
}).observe(canvas);
