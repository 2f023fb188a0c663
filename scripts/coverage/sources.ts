/** The files whose lines count, whether or not a test loads them. */
export const SOURCES = { include: ['{packages,harnesses}/*/src/**/*.ts'], exclude: ['**/*.d.ts'] };
