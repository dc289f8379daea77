// Tells the formats of pictures and clips apart by their first bytes.
import { decodeText } from '../../core/patch/decode-text';

export type PictureFormat = 'gif' | 'png' | 'webp' | 'jpeg' | 'svg' | 'zip' | 'other image';

const SIGNATURES: readonly (readonly [RegExp, PictureFormat])[] = [
  [/^GIF8/, 'gif'],
  [/^.PNG/, 'png'],
  [/^RIFF.{4}WEBP/s, 'webp'],
  [/^\xff\xd8/, 'jpeg'],
  [/^PK/, 'zip'],
  [/^(BM|\0\0.\0|.{4}ftypavi[fs])/s, 'other image'],
];

/** Each byte as the character of the same number. */
export function asLatin1(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes);
}

export function isSvg(text: string): boolean {
  return /^\s*</.test(text) && /<(svg|html|[a-z]+)[\s>:]/i.exec(text.replace(/<!--[^]*?(-->|$)/g, ''))?.[1] === 'svg';
}

/** Returns nothing for a video, or for a file of no known format. */
export function pictureFormatOf(start: Uint8Array): PictureFormat | undefined {
  const head = asLatin1(start.subarray(0, 16));
  if (/^.{4}(ftyp(?!avi[fs])|moov|mdat|wide|free)/s.test(head)) return undefined;
  return (
    SIGNATURES.find(([signature]) => signature.test(head))?.[1] ?? (/^\s*</.test(decodeText(start)) ? 'svg' : undefined)
  );
}
