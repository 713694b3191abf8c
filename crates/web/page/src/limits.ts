/** The longest side of a board that the page shows. */
export const MAX_SIDE = 32;

/** The largest file that the page opens. */
export const MAX_FILE_MIB = 32;

export function checkSize({ width, height }: { width: number; height: number }): void {
  if (Math.max(width, height) > MAX_SIDE) throw new Error(`the board is ${width}×${height}, and this page shows sides up to ${MAX_SIDE}`);
}
