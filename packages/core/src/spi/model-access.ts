/** What an evaluator that calls a model of its own is given. */
export interface ModelAccess {
  /** The run's model is scripted, so no real one may be called. */
  mock: boolean;
}

/** What such an evaluator declares. */
export interface ModelUser<Params> {
  /** The host variables that may hold its key. */
  keyVariables?(params: Params): string[];
}
