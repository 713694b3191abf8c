import { find, wire } from "../dom.ts";

/** The dialog `#NAME-dialog`, which the button `#show-NAME` opens once it has been prepared. */
export function mountDialog(name: string, prepare: () => void | Promise<void>): HTMLDialogElement {
  const dialog = find(`#${name}-dialog`, HTMLDialogElement);
  wire(`#${name}-dialog .close`, () => dialog.close());
  wire(`#show-${name}`, () => void Promise.resolve(prepare()).then(() => dialog.showModal()));
  return dialog;
}
