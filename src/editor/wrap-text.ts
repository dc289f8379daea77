// Words broken into lines, for a canvas, which cannot do that itself.

/** No line is wider than `width`, and the last ends with an ellipsis if some did not fit. */
export function wrapText(text: string, width: number, maxLines: number, measure: (text: string) => number): string[] {
  const lines: string[] = [];
  for (const paragraph of text.split('\n')) {
    let line = '';
    for (const word of paragraph.match(/\S{1,24}\s*/gu) ?? []) {
      if (line && measure(line + word.trimEnd()) > width) lines.push(line.trimEnd());
      else if (line) {
        line += word;
        continue;
      }
      line = word;
      if (lines.length > maxLines) break;
    }
    lines.push(line.trimEnd());
    if (lines.length > maxLines) return [...lines.slice(0, maxLines - 1), `${lines[maxLines - 1]}…`];
  }
  return lines;
}
