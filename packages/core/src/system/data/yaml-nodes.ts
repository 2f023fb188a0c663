import { type Document, isAlias, isCollection, isNode, isPair, isScalar, visit } from 'yaml';
import { excessOf, type Size } from './size.js';
import { YamlFault, YamlTooLarge } from './yaml-fault.js';

const MAX_ALIASES = 1000;

/**
 * Rejects duplicate keys. The parser's own check is quadratic, and takes minutes for a large mapping.
 * @throws YamlFault
 */
export function checkUniqueKeys(document: Document): void {
  visit(document, {
    Map(_key, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value))
          throw new YamlFault(key.range?.[0] ?? 0, `has a duplicate key, ${key.source}`, 'keep one of the two');
        seen.add(key.value);
      }
    },
  });
}

/**
 * Checks the aliases, and the size that the data has with each of them written out.
 * @throws YamlFault
 */
export function checkExpansion(document: Document): void {
  /** Null while the anchor's own value is being measured. */
  const anchors = new Map<string, Size | null>();
  let aliases = 0;

  function sizeOfAlias(name: string, offset: number): Size {
    if (++aliases > MAX_ALIASES) throw new YamlTooLarge(offset, `has more than the limit of ${MAX_ALIASES} aliases`);
    const size = anchors.get(name);
    if (size === null) throw new YamlFault(offset, `has the alias *${name} inside its own anchor`);
    if (!size)
      throw new YamlFault(
        offset,
        `has the alias *${name}, which has no anchor`,
        'put text that starts with "*" in quotes',
      );
    return size;
  }

  function measure(node: unknown): Size {
    if (isPair(node)) {
      const [key, value] = [measure(node.key), measure(node.value)];
      return {
        values: key.values - 1 + value.values,
        depth: Math.max(key.depth, value.depth),
        characters: key.characters + value.characters,
      };
    }
    const size = { values: 1, depth: 0, characters: isScalar(node) ? (node.source?.length ?? 0) : 0 };
    if (!isNode(node)) return size;
    const offset = node.range?.[0] ?? 0;
    if (isAlias(node)) return sizeOfAlias(node.source, offset);
    if (node.anchor) anchors.set(node.anchor, null);
    if (isCollection(node)) {
      for (const item of node.items) {
        const { values, depth, characters } = measure(item);
        size.values += values;
        size.depth = Math.max(size.depth, depth);
        size.characters += characters;
      }
      size.depth++;
    }
    const excess = excessOf(size);
    if (excess) throw new YamlTooLarge(offset, aliases > 0 ? `${excess}, with its aliases written out` : excess);
    if (node.anchor) anchors.set(node.anchor, size);
    return size;
  }

  measure(document.contents);
}
