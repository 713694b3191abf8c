// Node.js cannot fetch a file, so here `init` reads the module from the disk.
// The build writes this once for each module, with its name in place of "kinarow".

import { readFile } from "node:fs/promises";
import initFrom from "./kinarow.js";

export * from "./kinarow.js";

let loading;

export default function init(options) {
  return (loading ??= initFrom(options ?? { module_or_path: readFile(new URL("kinarow_bg.wasm", import.meta.url)) }));
}
