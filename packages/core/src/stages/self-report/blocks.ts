/** A fenced block of Markdown. */
interface FencedBlock {
  /** In lower case; empty when the fence names none. */
  language: string;
  text: string;
}

/** A block that is never closed runs to the end, as in CommonMark. A fence may have any indent, as in a list. */
export function fencedBlocks(markdown: string): FencedBlock[] {
  if (!markdown.includes('```') && !markdown.includes('~~~')) return [];
  const blocks: { language: string; lines: string[] }[] = [];
  let open: { fence: string; indent: number; lines: string[] } | undefined;
  for (const line of markdown.split(/\r\n?|\n/)) {
    const [start = '', indent = '', fence = ''] = /^([ \t]*)(`{3,}|~{3,})/.exec(line) ?? [];
    const info = line.slice(start.length).trim();
    if (open) {
      // A fence that is indented further belongs to the block's text, such as a YAML block scalar.
      if (fence.startsWith(open.fence) && !info && indent.length < open.indent + 2) open = undefined;
      else open.lines.push(line);
    } else if (fence && !info.includes('`')) {
      open = { fence, indent: indent.length, lines: [] };
      blocks.push({ lines: open.lines, language: /^\w*/.exec(info)?.[0].toLowerCase() ?? '' });
    }
  }
  return blocks.map(({ language, lines }) => ({ language, text: lines.join('\n') }));
}
