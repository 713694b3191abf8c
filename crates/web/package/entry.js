// Loads the module once, however many callers ask for it at the same time.

import load from "./kinarow_bg.js";

export * from "./kinarow_bg.js";

let loading;

export default function init(options) {
  return (loading ??= load(options).catch((error) => {
    loading = undefined;
    throw error;
  }));
}
