// Layout files: how they are told from other text, and the node that each becomes.
import {
  folderOf,
  assetOf,
  nodeHolding,
  unopenedKind,
  type FileNode,
  type FileKind,
  type Claim,
  type ReadingContext,
  type FileSample,
  type IncomingFile,
} from '../../core/files/kind';
import { counted } from '../../core/node/names';
import { decodeText } from '../../core/patch/decode-text';
import { checkSize } from './layouts/read/file';
import { FOREIGN_FILES } from './layouts/read/foreign';
import { isObj } from './layouts/read/obj';

const LAYOUT_NODE = 'layout/file';
const NETWORKS_FILE = 'xlights_networks.xml';
const NUMBER = /^[-+−]?[\d.,]*\d(e[-+]?\d+)?(mm)?$/i;

/** Whether one of the first lines is mostly numbers, or is a header with x and y. */
function looksLikeTable(text: string): boolean {
  return text
    .slice(0, 100_000)
    .split(/[\r\n]+/, 200)
    .some((line) => {
      const cells = line.split(/[\s,;|"'()[\]{}]+/).filter(Boolean);
      const numbers = cells.filter((cell) => NUMBER.test(cell)).length;
      const names = (axis: RegExp): boolean => cells.some((cell) => axis.test(cell));
      const isProse = line.split(/[,;|\t]/).some((cell) => cell.trim().split(' ').length > 4) && !/posx/i.test(line);
      return (
        (numbers > 1 && 2 * numbers > cells.length) ||
        (!isProse && names(/^(pos)?[xu]$/i) && names(/^(pos)?[yvz]$/i) && /[,;|\t]|pos/i.test(line))
      );
    });
}

function claimLayout({ text, start, content }: FileSample): Claim {
  if (/^ply\s/i.test(start) || isObj(text)) return 'yes';
  if (/^\s*</.test(text)) return /<(xrgb|\w*model|dmx\w+)[\s>]/i.test(text) ? 'maybe' : undefined;
  if (/^\s*(\/[/*][^]*?)?\{\s*["'\w]/.test(text.slice(0, 4096)) && !/^\s*\{\s*[-\d]/.test(text))
    return /\b(map|segments|point|\d+)["']?\s*:\s*[[{]/.test(text) ? 'maybe' : undefined;
  // A file that is too large to look through gets the reader's own message.
  const isScript = /\bpixelCount\b/.test(text);
  return looksLikeTable(text) || /"point"/.test(text) || isScript || (text && content.size > text.length * 4)
    ? 'maybe'
    : undefined;
}

/** A show is stored with its list of controllers, which gives the order of its channels. */
async function withShowFolder(file: FileSample, context: ReadingContext): Promise<{ content: Blob; notes: string[] }> {
  if (!file.text.includes('<xrgb')) return { content: file.content, notes: [] };
  const networks = await context.takeNamed(file, NETWORKS_FILE);
  // A show's folder also holds its sequences, backups and pictures.
  const others = folderOf(file.path) ? context.givenWith(file) : [];
  context.take(others);
  const textOf = async ({ content }: IncomingFile): Promise<string> => {
    checkSize(content.size, file.path);
    return decodeText(new Uint8Array(await content.arrayBuffer()));
  };
  return {
    content: networks ? new Blob([await textOf(file), await textOf(networks)]) : file.content,
    notes:
      others.length > 0
        ? [`Only the show’s layout was read, and not the ${counted(others.length, 'other file')} in its folder.`]
        : [],
  };
}

async function readLayoutFile(file: FileSample, context: ReadingContext): Promise<FileNode> {
  checkSize(file.content.size, file.path);
  const { content, notes } = await withShowFolder(file, context);
  const { readLayout, AmbiguousTable } = await import('./layouts/read');
  const asset = assetOf({ ...file, content });
  try {
    readLayout(new Uint8Array(await content.arrayBuffer()), file.path);
    return { ...nodeHolding(LAYOUT_NODE, asset), notes };
  } catch (error) {
    if (!(error instanceof AmbiguousTable)) throw error;
    const options = [
      { id: 'grid', label: 'A grid of indices' },
      { id: 'coordinates', label: 'Coordinates' },
    ];
    return nodeHolding(LAYOUT_NODE, asset, { reading: await context.ask({ message: error.question, options }) });
  }
}

export const ledsFiles: readonly FileKind[] = [
  { media: 'layout', noun: 'an LED layout', claim: claimLayout, read: readLayoutFile },
  ...FOREIGN_FILES.map(({ noun, advice, matches }) => unopenedKind(noun, advice, ({ text }) => matches(text))),
  unopenedKind('a spreadsheet', 'If it holds a layout, save it as CSV.', ({ format }) =>
    /^(xls[xm]|ods|numbers)$/.test(format.ext),
  ),
];
