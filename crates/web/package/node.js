// Node.js cannot fetch a file, so here `init` reads the module from the disk.

import { readFile } from "node:fs/promises";
import initFrom from "./kinarow.js";

export * from "./kinarow.js";

let bytes;

export default function init(options) {
  return initFrom(options ?? { module_or_path: (bytes ??= readFile(new URL("kinarow_bg.wasm", import.meta.url))) });
}
