// Writes docs/nodes.md from the headers that `fieldwork nodes --json` prints.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '..');
const INTRODUCTION = `# Nodes

Written from the nodes' headers by \`npm run docs\`. An input marked ≈ also takes a field, and then varies over the
picture. One marked ⚙ is a setting: it takes no wire, and changing it may recompile or restart the node.`;

const cell = (text) => String(text).replaceAll('|', '\\|').replaceAll('\n', ' ⏎ ');
const code = (value) => `\`${Array.isArray(value) ? `[${value.join(', ')}]` : value}\``;

/** Keeps only the first port of a numbered list, which stands for the rest. */
const isFirst = ([name, port], _, all) =>
  /\D1$/.test(name) ||
  !(
    port.with ||
    all.some(([other, { doc }]) => other !== name && other === name.replace(/\d+$/, '1') && doc === port.doc)
  );

function acceptedValues({ kind, options, media, min, max, unit }) {
  if (options) return options.map(code).join(', ');
  const range =
    min === undefined ? max !== undefined && `up to ${max}` : max === undefined ? `from ${min}` : `${min} to ${max}`;
  return [media ?? { event: 'trigger', count: 'whole number' }[kind] ?? kind, range, unit && `(${unit})`]
    .filter(Boolean)
    .join(' ');
}

function row([name, port]) {
  const mark = port.kind === 'field' ? '' : ({ varying: ' ≈', structural: ' ⚙' }[port.rate] ?? '');
  const only = Object.entries(port.only ?? {}).map(
    ([setting, values]) =>
      ` Only with ${setting} ${values.length > 4 && Number.isInteger(values[0]) ? `${values[0]} to ${values.at(-1)}` : values.join(' or ')}.`,
  );
  const initial = port.clock ? 'the clock' : (port.default ?? '') === '' ? '' : code(port.default);
  return `| ${[code(name) + mark, acceptedValues(port), initial, port.doc + only.join('')].map(cell).join(' | ')} |`;
}

function section({ type, doc, inputs, outputs }) {
  const gives = Object.entries(outputs)
    .filter(isFirst)
    .map(([name, output]) => `- Gives ${code(name)} (${output.kind}): ${output.doc}`);
  const table = [
    '| Input | Takes | Default | |',
    '| --- | --- | --- | --- |',
    ...Object.entries(inputs).filter(isFirst).map(row),
  ];
  return [`### ${type}`, doc, table.length > 2 && table.join('\n'), gives.join('\n')].filter(Boolean).join('\n\n');
}

export function nodeReference(headers) {
  const families = [...new Set(headers.map(({ type }) => type.split('/')[0]))];
  const headersOf = (family) => headers.filter(({ type }) => type.startsWith(`${family}/`));
  const link = ({ type }) => `[${type.split('/')[1]}](#${type.replace('/', '')})`;
  const index = families.map((family) => `- **${family}:** ${headersOf(family).map(link).join(', ')}`).join('\n');
  return `${[INTRODUCTION, index, ...families.flatMap((family) => [`## ${family}`, ...headersOf(family).map(section)])].join('\n\n')}\n`;
}

if (process.argv[1] === import.meta.filename) {
  const headers = execFileSync(process.execPath, [join(ROOT, 'bin/fieldwork.js'), 'nodes', '--json']);
  writeFileSync(join(ROOT, 'docs/nodes.md'), nodeReference(JSON.parse(headers)));
}
