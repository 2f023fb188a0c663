import { expect, test } from 'vitest';
import { oneLine, table } from '../src/terminal/format.js';

test('columns line up where a character takes two cells, or none', () => {
  const rows = [
    ['修正', '1'],
    ['e\u0301', '2'],
    ['🙂', '3'],
    ['abcde', '4'],
  ];
  expect(table(rows)).toEqual(['修正   1', 'e\u0301      2', '🙂     3', 'abcde  4']);
});

test('a line is cut by its width, and between characters', () => {
  expect(oneLine('日本語の文', 10)).toBe('日本語の文');
  expect(oneLine('日本語の文', 6)).toBe('日本…');
  expect(oneLine('a🙂🙂🙂', 5)).toBe('a🙂…');
});
