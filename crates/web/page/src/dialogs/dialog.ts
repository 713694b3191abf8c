import { find, wire } from "../dom.ts";

/** The dialog `#NAME-dialog`, which the button `#show-NAME` opens once it has been prepared. */
export function mountDialog(name: string, prepare: () => void): HTMLDialogElement {
  const dialog = find(`#${name}-dialog`, HTMLDialogElement);
  wire(`#${name}-dialog .close`, () => dialog.close());
  wire(`#show-${name}`, () => {
    prepare();
    dialog.showModal();
  });
  return dialog;
}
