/** Carried by every stored document. Raise it only with a migration from each released version. */
export const FORMAT_VERSION = 1;
