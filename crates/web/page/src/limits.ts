/** The longest side of a board that the page shows. */
export const MAX_SIDE = 32;

/** The largest file that the page opens. */
export const MAX_FILE_MIB = 32;
