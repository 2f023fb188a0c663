import { SaxesParser } from 'saxes';

/** The elements of a name, by a strict parser that throws on a document that is not well formed. */
export function elementsOf(xml, wanted) {
  const found = [];
  const open = [{ children: [], text: '' }];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name, attributes: { ...attributes }, children: [], text: '' };
    open.at(-1).children.push(element);
    open.push(element);
    if (name === wanted) found.push(element);
  });
  parser.on('text', (text) => {
    open.at(-1).text += text;
  });
  parser.on('closetag', () => open.pop());
  parser.write(xml).close();
  return found;
}
