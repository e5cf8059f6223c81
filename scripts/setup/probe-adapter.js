// Prints the adapter that Dawn finds in this environment, as JSON. It runs in a process of its own
// because a driver is chosen once per process, and a bad one can crash it.

import { create } from "webgpu";

const dawn = create([]);
const adapter = await dawn.requestAdapter({ powerPreference: "high-performance" });
const device = await adapter?.requestDevice();
if (device) console.log(JSON.stringify({ name: adapter.info.device, software: adapter.info.isFallbackAdapter }));
process.exit(device ? 0 : 1);
