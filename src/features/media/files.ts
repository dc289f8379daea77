// Pictures, clips and fonts as files: how each is told, and the node that it becomes.
import {
  stemOf,
  folderOf,
  baseName,
  nodeHolding,
  assetOf,
  type FileNode,
  type FileKind,
  type ReadingContext,
  type FileSample,
} from '../../core/files/kind';
import { holdsVideo } from '../../core/files/tracks';
import { counted } from '../../core/node/names';
import { decodeText } from '../../core/patch/decode-text';
import { tooLarge } from '../../core/patch/read';
import { Refusal } from '../../core/patch/refusal';
import { writeZip } from '../../core/patch/zip';
import { MOST_ANIMATION_BYTES, readAnimation } from './animation';
import { conversionAdvice } from './conversion';
import { readCube, LUT_LIMITS, isCube } from './lut';
import { isSvg } from './signatures';

const IMAGE = /^(png|apng|jpg|gif|webp|avif|bmp|ico)$/;

/** Two numbered pictures are more likely two stills. */
const SHORTEST_SEQUENCE = 3;
/** A camera numbers its photographs too, so up to this many JPEGs could be either. */
const MOST_PHOTOGRAPHS = 100;

const isImage = ({ format, text }: FileSample): boolean => IMAGE.test(format.ext) || isSvg(text.slice(0, 100_000));

async function isAnimated({ format: { ext }, content, path, start }: FileSample): Promise<boolean> {
  if (ext !== 'gif') return ext === 'apng' || (ext === 'webp' && start.slice(0, 64).includes('ANIM'));
  if (content.size > MOST_ANIMATION_BYTES) return true;
  return (readAnimation(await content.arrayBuffer(), path)?.frames.length ?? 0) > 1;
}

/** Returns the pictures that are numbered like this one, in order, unless they are too few or too far apart. */
function sequenceOf(file: FileSample, context: ReadingContext): { frames: FileSample[]; missing: number } | undefined {
  const numberOf = ({ path }: FileSample): number => Number(/(?<!\d)\d+$/.exec(stemOf(path))?.[0]);
  if (file.text) return undefined;
  const frames = [file, ...context.numberedLike(file).filter(({ format }) => format.ext === file.format.ext)];
  const missing = numberOf(frames.at(-1) as FileSample) - numberOf(file) + 1 - frames.length;
  return frames.length >= SHORTEST_SEQUENCE && missing <= frames.length / 10 ? { frames, missing } : undefined;
}

/** A sequence is stored as one zip, in the order of its frames. */
async function readSequence(file: FileSample, context: ReadingContext): Promise<FileNode | undefined> {
  const { frames, missing = 0 } = sequenceOf(file, context) ?? {};
  if (!frames) return undefined;
  if (file.format.ext === 'jpg' && frames.length <= MOST_PHOTOGRAPHS && context.accepts('image')) {
    const message = `${file.path} is the first of ${frames.length} numbered pictures.`;
    const options = [
      { id: 'clip', label: 'Play them as one clip' },
      { id: 'stills', label: 'Open each as a picture' },
    ];
    if ((await context.ask({ message, options, usual: 'clip' })) === 'stills') return undefined;
  }
  context.take(frames);
  const name = `${stemOf(file.path).replace(/[\s._-]*\d+$/, '') || baseName(folderOf(file.path).slice(0, -1)) || 'Frames'}.zip`;
  const content = await writeZip(frames.map(({ path, content: frame }) => [baseName(path), frame] as const));
  const gaps = missing > 0 ? ` It skips ${counted(missing, 'number')}.` : '';
  return {
    ...nodeHolding('input/video', { name, type: content.type, content }),
    notes: [
      `It is the first of ${frames.length} numbered pictures, which play as one clip at 30 frames a second.${gaps} For stills, give them one at a time.`,
    ],
  };
}

const video: FileKind = {
  media: 'video',
  noun: 'a video',
  async claim(file) {
    if (isImage(file)) return (await isAnimated(file)) ? 'yes' : 'also';
    return ((await holdsVideo(file)) ?? file.format.ext === 'ogv') ? 'yes' : undefined;
  },
  read: async (file, context) =>
    (isImage(file) && !(await isAnimated(file)) && (await readSequence(file, context))) ||
    nodeHolding('input/video', assetOf(file, file.format.mime)),
};

const image: FileKind = {
  media: 'image',
  noun: 'a picture',
  claim: async (file) => (isImage(file) ? ((await isAnimated(file)) ? 'also' : 'yes') : undefined),
  read: async (file, context) =>
    (context.accepts('video') && (await readSequence(file, context))) ||
    nodeHolding('input/image', assetOf(file, file.format.mime || 'image/svg+xml')),
};

const font: FileKind = {
  media: 'font',
  noun: 'a font',
  claim: ({ format }) => (/^(ttf|otf|ttc|woff2?)$/.test(format.ext) ? 'yes' : undefined),
  read: async (file) => ({
    ...nodeHolding('input/text', assetOf(file, file.format.mime), { weight: 400 }),
    joinsSelected: true,
  }),
};

/** Only its name tells a Hald picture from any other square one. */
const lut: FileKind = {
  media: 'lut',
  noun: 'a colour LUT',
  claim: (file) =>
    isCube(file.text)
      ? 'yes'
      : file.text || !isImage(file)
        ? undefined
        : /(?<![a-z])(hald|clut|haldclut)s?(?![a-z])/i.test(file.path)
          ? 'yes'
          : 'also',
  async read(file) {
    const { content, path, text } = file;
    if (content.size > LUT_LIMITS.bytes) throw tooLarge(path, content.size, LUT_LIMITS.bytes);
    if (text) readCube(decodeText(new Uint8Array(await content.arrayBuffer())), path);
    return { ...nodeHolding('finish/lut', assetOf(file, file.format.mime || 'text/plain')), pictureInputs: ['source'] };
  },
};

const otherVideo: FileKind = {
  media: 'unopened',
  noun: 'a video in a container that browsers do not play',
  claim: ({ format }) => (format.mime.startsWith('video/') || /^(mxf|asf)$/.test(format.ext) ? 'maybe' : undefined),
  read: async ({ path, format }) => {
    throw new Refusal(
      `${path} is a video in the ${format.ext.toUpperCase()} format, which browsers do not play. ${conversionAdvice(baseName(path))}`,
    );
  },
};

export const mediaFiles: readonly FileKind[] = [video, image, font, otherVideo, lut];
