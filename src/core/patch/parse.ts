// Reads a patch from its text, which a person may have edited, or throws a `Refusal` that gives the cause.
import JSON5 from 'json5';
import { LIMITS, megabytes } from './limits';
import { acceptPatch, notAPatch, tooLarge } from './read';
import { messageOf, Refusal } from './refusal';
import type { Patch } from './schema';
import type { PatchFormat } from './sections';

/** `name` is how messages refer to the text: a file name, or "The clipboard". */
export function readPatch(text: string, name: string, format: PatchFormat): Patch {
  if (text.length > LIMITS.patchBytes) throw tooLarge(name, text.length, LIMITS.patchBytes);
  if (text.trim() === '') throw new Refusal(`${name} is empty.`);
  return acceptPatch(parseJson(text, name), name, format);
}

/** `notOne` is thrown for text that is no JSON at all. */
export function parseJson(text: string, name: string, notOne = notAPatch(name)): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (text.length <= LIMITS.json5Bytes) return parseJson5(text, name, notOne);
    throw new Refusal(
      `${name} is not valid JSON: ${messageOf(error)}. Comments and trailing commas are read only up to ${megabytes(LIMITS.json5Bytes)}.`,
    );
  }
}

/** People who edit a patch by hand leave comments and trailing commas. */
function parseJson5(text: string, name: string, notOne: Refusal): unknown {
  try {
    return JSON5.parse(text);
  } catch (error) {
    const { message, lineNumber } = error as SyntaxError & { lineNumber: number };
    if (!/^\s*[{/]/.test(text)) throw notOne;
    if (message.includes('end of input')) throw new Refusal(`${name} is cut short: it ends in the middle.`);
    throw new Refusal(
      `${name} is not valid JSON at line ${lineNumber}: ${message.replace(/^JSON5: | at [\d:]+$/g, '')}.`,
    );
  }
}
