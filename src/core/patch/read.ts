// The door: text from anywhere becomes a patch, or is refused with the cause.
import JSON5 from 'json5';
import * as v from 'valibot';
import { LIMITS, megabytes } from './limits';
import { migrate } from './migrations';
import { Refusal, messageOf } from './refusal';
import { FORMAT, VERSION, type Patch } from './schema';
import type { PatchFormat } from './sections';

/** `name` is how messages refer to the text: a file name, or "The clipboard". */
export function readPatch(text: string, name: string, format: PatchFormat): Patch {
  if (text.length > LIMITS.patchBytes) throw tooLarge(name, text.length, LIMITS.patchBytes);
  if (text.trim() === '') throw new Refusal(`${name} is empty.`);
  return acceptPatch(parsed(text, name), name, format);
}

/** A patch of an earlier version is migrated. */
export function acceptPatch(given: unknown, name: string, format: PatchFormat): Patch {
  if (!isObject(given) || given.format !== FORMAT) throw foreign(name);
  if (typeof given.version === 'number' && given.version > VERSION) {
    throw new Refusal(
      `${name} was saved by a newer Fieldwork (format ${given.version}; this one reads ${VERSION}). Update Fieldwork to open it.`,
    );
  }
  inspect(given, name, 1);
  const data = migrate(given) as Record<string, unknown>;
  if (data.version !== VERSION) throw new Refusal(`${name}: version must be a whole number from 1 to ${VERSION}.`);
  const graphs = [data, ...Object.values(isObject(data.subpatches) ? data.subpatches : {})].filter(isObject);
  for (const [key, { limit }] of Object.entries(format.sections)) {
    if (limit === undefined) continue;
    const count = graphs.reduce((sum, { [key]: all }) => sum + (isObject(all) ? Object.keys(all).length : 0), 0);
    if (count > limit) throw new Refusal(`${name} has ${count} ${key}; the limit is ${limit}.`);
  }
  const [issue] = v.safeParse(format.schema, data, { abortEarly: true }).issues ?? [];
  if (issue) throw new Refusal(`${name}: ${v.getDotPath(issue)} ${issue.message}.`);
  // The input is returned rather than the parser's copy, so that nothing we do not know is dropped.
  return data as unknown as Patch;
}

export function tooLarge(name: string, bytes: number, limit: number): Refusal {
  return new Refusal(`${name} is ${megabytes(bytes)}; the limit is ${megabytes(limit)}.`);
}

function foreign(name: string): Refusal {
  return new Refusal(`${name} is not a Fieldwork patch, which is a JSON object with "format": "${FORMAT}".`);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** Bounds the nesting, and refuses the keys and numbers that would not survive being saved. */
function inspect(value: unknown, name: string, depth: number, deepest: number = LIMITS.nesting): void {
  if (!isObject(value)) return;
  if (depth > deepest) throw new Refusal(`${name} is nested more than ${LIMITS.nesting} levels deep.`);
  for (const key of Object.keys(value)) {
    if (key in Object.prototype || key === 'prototype') {
      throw new Refusal(`${name} uses "${key}" as a name, which is reserved. Rename it.`);
    }
    if (typeof value[key] === 'number' && !Number.isFinite(value[key])) {
      throw new Refusal(`${name}: "${key}" is ${value[key]}, which a patch cannot hold.`);
    }
    // A parent was a whole patch, and may nest as deep as one.
    inspect(value[key], name, depth + 1, depth === 1 && key === 'parent' ? deepest + 1 : deepest);
  }
}

function parsed(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (text.length <= LIMITS.json5Bytes) return parsedAsJson5(text, name);
    throw new Refusal(
      `${name} is not valid JSON: ${messageOf(error)}. Comments and trailing commas are read only up to ${megabytes(LIMITS.json5Bytes)}.`,
    );
  }
}

/** People who edit a patch by hand leave comments and trailing commas. */
function parsedAsJson5(text: string, name: string): unknown {
  try {
    return JSON5.parse(text);
  } catch (error) {
    const { message, lineNumber } = error as SyntaxError & { lineNumber: number };
    if (!/^\s*[{/]/.test(text)) throw foreign(name);
    if (message.includes('end of input'))
      throw new Refusal(`${name} is cut short: it ends in the middle of the patch.`);
    throw new Refusal(
      `${name} is not valid JSON at line ${lineNumber}: ${message.replace(/^JSON5: | at [\d:]+$/g, '')}.`,
    );
  }
}
