import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeValues, setterOf } from '../src/plan/scope/merge.js';
import { leafPaths, valueAt } from '../src/system/data/key-path.js';

const key = fc.constantFrom('a', 'b', '__proto__', 'constructor');
const leaf = fc.oneof(fc.nat(9), fc.constant(null), fc.array(fc.nat(9), { maxLength: 2 }));
const mappingOf = (value) => fc.array(fc.tuple(key, value), { maxLength: 3 }).map(Object.fromEntries);
const stack = fc.array(mappingOf(fc.oneof(leaf, mappingOf(fc.oneof(leaf, mappingOf(leaf))))), { maxLength: 5 });

test('a value survives exactly when no later layer sets it, or cuts the way to it', () => {
  const covers = (layer, path) =>
    valueAt(layer, path) !== undefined || leafPaths(layer).some((cut) => cut.every((name, at) => path[at] === name));
  fc.assert(
    fc.property(stack, (layers) => {
      const before = JSON.stringify(layers);
      const merged = mergeValues(layers);
      const named = layers.map((values, name) => ({ name, values }));
      const survivors = layers.flatMap((layer, index) =>
        leafPaths(layer)
          .filter(
            (path) => valueAt(layer, path) !== null && !layers.slice(index + 1).some((later) => covers(later, path)),
          )
          .map((path) => JSON.stringify([path, valueAt(layer, path), index])),
      );
      const found = leafPaths(merged).map((path) =>
        JSON.stringify([path, valueAt(merged, path), setterOf(named, path).name]),
      );
      expect(found.sort()).toEqual(survivors.sort());
      expect(JSON.stringify(layers)).toBe(before);
      expect(Object.keys(Object.prototype)).toEqual([]);
    }),
  );
});

test('the last layer to give a system prompt, in either form, decides', () => {
  const form = fc.constantFrom('system_prompt', 'system_prompt_file');
  fc.assert(
    fc.property(fc.array(fc.tuple(form, fc.option(fc.constantFrom('x', 'y'))), { minLength: 1 }), (settings) => {
      const [name, value] = settings.at(-1);
      const merged = mergeValues(settings.map((setting) => ({ agent: Object.fromEntries([setting]) })));
      expect(merged).toEqual({ agent: value ? { [name]: value } : {} });
    }),
  );
});
