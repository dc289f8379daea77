// Which outputs may be wired to which inputs, and other questions about ports and traits.
import type { Catalog, Traits, Definition } from './definition';
import type { Port, PortOptions } from './ports';
import type { Values, WireKind } from './values';

const NOUNS: Readonly<Record<string, string>> = { points: 'points', event: 'a trigger' };

/** The kind of socket that an input has, if it can have one. */
export function socketKind(port: Port): WireKind | undefined {
  const { kind } = port;
  return kind === 'count' || kind === 'choice' || kind === 'text' || kind === 'asset' ? undefined : kind;
}

/** Why an output of this kind cannot feed the input, as the end of a sentence; nothing if it can. */
export function whyIncompatible(from: WireKind, port: Port): string | undefined {
  if (from === 'any' || port.kind === 'any') return undefined;
  if (!socketKind(port)) return 'is a setting and takes no wire';
  if (from !== port.kind && [from, port.kind].some((kind) => ['points', 'rule', 'layout', 'scene'].includes(kind))) {
    return `takes ${NOUNS[port.kind] ?? `a ${port.kind}`}, not ${NOUNS[from] ?? `a ${from}`}`;
  }
  if (from === 'field' && port.rate !== 'varying') {
    return `takes ${port.kind === 'event' ? 'a trigger' : 'one value for the whole picture'}, not a field`;
  }
  if (from === 'event' && port.kind !== 'event') return `takes a ${port.kind}, not a trigger`;
  return undefined;
}

/** Whether a loop may cross the input. */
export function isDelayed(port: Port | undefined): boolean {
  return port !== undefined && 'delayed' in port && port.delayed === true;
}

/** The first type of node that has this trait. */
export function typeWith<Trait extends keyof Traits>(catalog: Catalog, trait: Trait, value: Traits[Trait]): string {
  return [...catalog].find(([, definition]) => definition[trait] === value)?.[0] ?? '';
}

export function isScreen(definition: Traits | undefined): boolean {
  return definition?.shows === 'field';
}

/** Whether an audience sees the node's output: a screen, or lights. */
export function isDisplay(definition: Traits | undefined): boolean {
  return isScreen(definition) || definition?.shows === 'layout';
}

/** Returns the factor that converts a rate or a duration from beats to seconds, or nothing for any other parameter. */
export function perBeat(port: Port | undefined, bpm: number): number | undefined {
  if (port?.kind !== 'number' || port.clock) return undefined;
  return { s: 60 / bpm, Hz: bpm / 60, '/s': bpm / 60 }[port.unit ?? ''];
}

/** Whether an input or a kernel means anything under the node's present settings. */
export function applies({ only = {} }: PortOptions, values: Values): boolean {
  return Object.entries(only).every(([name, allowed]) => allowed.some((value) => value === values[name]));
}

/** The kind of file that an input takes, or the empty string. */
export function mediaOf(definition: Pick<Definition, 'inputs'> | undefined, input: string): string {
  const port = definition?.inputs[input];
  return port?.kind === 'asset' ? port.media : '';
}

/** A port that declares `with` appears only once the input that it names is wired. */
export function isShown(node: { inputs?: Record<string, string> }, port: { with?: string } | undefined): boolean {
  return !port?.with || node.inputs?.[port.with] !== undefined;
}
