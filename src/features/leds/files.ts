// Layout files: how they are told from other text, and the node that each becomes.
import {
  folderOf,
  assetOf,
  nodeHolding,
  unopenedKind,
  baseName,
  listed,
  type FileNode,
  type FileKind,
  type Claim,
  type ReadingContext,
  type FileSample,
  type IncomingFile,
} from '../../core/files/kind';
import { counted } from '../../core/node/names';
import { decodeText } from '../../core/patch/decode-text';
import { LAYOUT_NODE } from './devices';
import { lampFiles } from './lamps/files';
import { checkSize } from './layouts/read/file';
import { FOREIGN_FILES } from './layouts/read/foreign';
import { isObj } from './layouts/read/obj';

const SHOW_FILE = 'xlights_rgbeffects.xml';
const NETWORKS_FILE = 'xlights_networks.xml';
/** A cell that is longer than this is a sentence. */
const LONGEST_CELL = 40;
const NUMBER = /^[-+−]?[\d.,]*\d(e[-+]?\d+)?(mm)?$/i;

/** Whether one of the first lines has two numbers in cells of their own, or is a header with x and y. */
function looksLikeTable(text: string): boolean {
  return text
    .slice(0, 100_000)
    .split(/[\r\n]+/, 200)
    .some((line) => {
      const cells = line.split(/[,;|\t]/).map((cell) => cell.replace(/["'()[\]{}]/g, '').trim());
      const words = cells.flatMap((cell) => cell.split(/\s+/));
      const numbersIn = (parts: readonly string[]): number => parts.filter((part) => NUMBER.test(part)).length;
      const isHeader = [/^(pos|mid)? ?[xu]( ?mm)?$/i, /^(pos|mid)? ?[yvz]( ?mm)?$/i].every((axis) =>
        (/posx/i.test(line) ? words : cells).some((cell) => axis.test(cell)),
      );
      const isRow =
        numbersIn(cells) > 1 &&
        3 * numbersIn(cells) >= cells.filter(Boolean).length &&
        cells.every(({ length }) => length <= LONGEST_CELL);
      return isHeader || isRow || (numbersIn(words) > 1 && 2 * numbersIn(words) > words.length);
    });
}

function claimLayout({ text, start }: FileSample): Claim {
  if (/^ply\s/i.test(start) || isObj(text)) return 'yes';
  if (/^\s*</.test(text)) return /<(xrgb|\w*model|dmx\w+)[\s>]/i.test(text) ? 'maybe' : undefined;
  const opening = text
    .slice(0, 4096)
    .replace(/\/\/.*|\/\*[^]*?(\*\/|$)/g, '')
    .trimStart();
  if (/^\{\s*["'a-z]/i.test(opening))
    return /\b(map|segments|point|\d+)["']?\s*:\s*[[{]/.test(text) ? 'maybe' : undefined;
  const isPoints = /^\[\s*(\[|null)/.test(opening) || (opening.startsWith('[') && /\b(point|x)["']?\s*:/.test(opening));
  // Where a layout is wanted, the reader says best what is wrong with any other text.
  return isPoints || /\bpixelCount\b/.test(text) || looksLikeTable(text) ? 'maybe' : text ? 'last' : undefined;
}

const isNetworksFile = ({ text }: FileSample): boolean => /^\s*(<\?xml[^>]*>\s*)?<Networks\b/.test(text);

/** A show is stored with its list of controllers, which gives the order of its channels. */
async function withShowFolder(file: FileSample, context: ReadingContext): Promise<{ content: Blob; notes: string[] }> {
  if (!file.text.includes('<xrgb')) return { content: file.content, notes: [] };
  const networks = (await context.takeNamed(file, NETWORKS_FILE)) ?? context.givenWith(file).find(isNetworksFile);
  if (networks) context.take([networks]);
  // A show's folder also holds its sequences, backups and pictures.
  const others = folderOf(file.path) && baseName(file.path).toLowerCase() === SHOW_FILE ? context.givenWith(file) : [];
  context.take(others);
  const textOf = async ({ content }: IncomingFile): Promise<string> => {
    checkSize(content.size, file.path);
    return decodeText(new Uint8Array(await content.arrayBuffer()));
  };
  return {
    content: networks ? new Blob([await textOf(file), await textOf(networks)]) : file.content,
    notes:
      others.length > 0
        ? [
            `Only the show’s layout was read, and not the ${counted(others.length, 'other file')} in its folder: ${listed(others.map(({ path }) => baseName(path)))}.`,
          ]
        : [],
  };
}

async function readLayoutFile(file: FileSample, context: ReadingContext): Promise<FileNode> {
  checkSize(file.content.size, file.path);
  const { content, notes } = await withShowFolder(file, context);
  const { readLayout, AmbiguousTable } = await import('./layouts/read');
  const asset = assetOf({ ...file, content });
  try {
    const { notes: own = [] } = readLayout(new Uint8Array(await content.arrayBuffer()), file.path);
    return { ...nodeHolding(LAYOUT_NODE, asset), notes: [...notes, ...own] };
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
  ...lampFiles,
  { media: 'layout', noun: 'an LED layout', claim: claimLayout, read: readLayoutFile },
  ...FOREIGN_FILES.map(({ noun, advice, matches }) => unopenedKind(noun, advice, ({ text }) => matches(text))),
  unopenedKind('the list of an xLights show’s controllers', `Give it together with ${SHOW_FILE}.`, isNetworksFile),
  unopenedKind('a spreadsheet', 'If it holds a layout, save it as CSV.', ({ format }) =>
    /^(xls[xm]|ods|numbers)$/.test(format.ext),
  ),
];
