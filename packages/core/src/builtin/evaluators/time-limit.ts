import { type Context, createContext, runInContext } from 'node:vm';

const LIMIT_SECONDS = 5;

let scope: Context | undefined;

/**
 * Runs `work` with a time limit. Agent text can make a regex backtrack forever, and only a vm timeout stops that.
 * @param complaint makes the error's message from the limit, such as `5 s`
 */
export function withTimeLimit<Result>(work: () => Result, timeoutMessage: (limit: string) => string): Result {
  const results: Result[] = [];
  scope ??= createContext();
  scope.work = () => results.push(work());
  try {
    runInContext('work()', scope, { timeout: LIMIT_SECONDS * 1000 });
  } catch (cause) {
    // The timeout's error comes from the vm context, so it may not be an instance of this context's Error.
    if (cause instanceof Error && !('code' in cause && cause.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT')) throw cause;
    throw new Error(timeoutMessage(`${LIMIT_SECONDS} s`), { cause });
  } finally {
    scope.work = undefined;
  }
  return results[0] as Result;
}

export function matchesAny(param: string, pattern: RegExp, texts: readonly string[]): boolean {
  return withTimeLimit(
    () => texts.some((text) => pattern.test(text)),
    (limit) => `${param} /${pattern.source}/ could not be matched in ${limit}; simplify it`,
  );
}
