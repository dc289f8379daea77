// A patch as nested Y.Maps. The maps within an entry are made along with it, even empty, and are never replaced:
// two people who each made a node's `params` would otherwise have one map overwrite the other.
import { freeze } from 'immer';
import * as Y from 'yjs';
import type { Catalog } from '../../core/node/definition';
import { copy } from '../../core/patch/copy';
import type { Patch, PatchNode } from '../../core/patch/schema';
import { mergesOf, type Merge } from '../../core/patch/section';
import { NODE_MERGE, type PatchFormat } from '../../core/patch/sections';
import { isPlain, isUsableKey, repair } from './repair';
import { readText, textsOf, writeText } from './texts';

type Fields = Record<string, unknown>;
type Shared = Y.Map<unknown>;

/** The root that holds the title, the stage and whatever else is replaced whole. */
const HEAD = 'patch';
/** A parameter of a node of a subpatch lies in this many maps, below its root. */
export const DEEPEST_MAP = 4;

export class PatchDocument {
  readonly doc: Y.Doc;
  readonly roots: Shared[];
  readonly #format: PatchFormat;
  /** Each of these sections is a root of the document, which nobody can delete or replace. */
  readonly #merges: Record<string, Merge>;
  /** What has not changed reads as the same object, so that a knob costs no compile. */
  readonly #read = new WeakMap<object, unknown>();

  constructor(doc: Y.Doc, format: PatchFormat, changed: (origin: unknown) => void = () => {}) {
    this.doc = doc;
    this.#format = format;
    this.#merges = mergesOf(format.sections);
    this.roots = [HEAD, ...Object.keys(this.#merges)].map((name) => doc.getMap(name));
    doc.on('afterTransaction', ({ changedParentTypes, origin }) => {
      for (const type of changedParentTypes.keys()) this.#read.delete(type);
      if (this.roots.some((root) => changedParentTypes.has(root as never))) changed(origin);
    });
  }

  /** Nobody has written to it. */
  get empty(): boolean {
    return this.doc.store.clients.size === 0;
  }

  /** Always a patch that opens: whatever would not is left out. */
  read(): Patch {
    const fields = { ...(this.#fieldsOf(this.doc.getMap(HEAD), {}) as Fields) };
    for (const [name, merge] of Object.entries(this.#merges)) this.#place(fields, name, this.doc.getMap(name), merge);
    return freeze(repair(fields, this.#format), true);
  }

  /** Writes what differs between the two, and nothing else. The catalog says which parameters merge as text. */
  write(before: Partial<Patch>, after: Patch, catalog: Catalog, origin?: unknown): void {
    const was = before as Fields;
    const now = after as unknown as Fields;
    const headOf = (fields: Fields): Fields =>
      Object.fromEntries(Object.entries(fields).filter(([name]) => !Object.hasOwn(this.#merges, name)));
    this.doc.transact(() => {
      writeMap(this.doc.getMap(HEAD), headOf(was), headOf(now), {}, catalog);
      for (const [name, merge] of Object.entries(this.#merges))
        writeMap(this.doc.getMap(name), was[name], now[name], merge, catalog);
    }, origin);
  }

  /** For a document of version 1, in which code and notes were single values. */
  shareTexts(catalog: Catalog): void {
    const mapsIn = (map: unknown): Shared[] =>
      (map instanceof Y.Map ? [...map.values()] : []).filter((one) => one instanceof Y.Map);
    const graphs = [this.doc.getMap('nodes'), ...mapsIn(this.doc.getMap('subpatches')).map((one) => one.get('nodes'))];
    this.doc.transact(() => {
      for (const node of graphs.flatMap(mapsIn)) {
        const params = node.get('params');
        for (const [name, usual] of params instanceof Y.Map ? textsOf(catalog, node.get('type')) : []) {
          const value = (params as Shared).get(name);
          if (value === undefined || typeof value === 'string') writeText(params as Shared, name, value, usual);
        }
      }
    });
  }

  #fieldsOf(map: Shared, merge: Merge): unknown {
    if (this.#read.has(map)) return this.#read.get(map);
    const fields: Fields = {};
    // A Y.Map's own order depends on the order in which edits arrived.
    for (const key of [...map.keys()].filter(isUsableKey).toSorted()) {
      const value = map.get(key);
      const part = merge.parts?.[key];
      if (part) this.#place(fields, key, value, part);
      else if (value instanceof Y.Text) placeText(fields, key, value);
      else if (!merge.each && isPlain(value)) fields[key] = value;
      else if (merge.each && value instanceof Y.Map) fields[key] = this.#fieldsOf(value, merge.each);
    }
    for (const [key, { required }] of Object.entries(merge.parts ?? {})) if (required) fields[key] ??= {};
    const read = merge.list ? Object.keys(fields) : fields;
    this.#read.set(map, read);
    return read;
  }

  #place(fields: Fields, key: string, map: unknown, merge: Merge): void {
    const read = map instanceof Y.Map ? (this.#fieldsOf(map, merge) as object) : {};
    if (merge.required || Object.keys(read).length > 0) fields[key] = read;
    else delete fields[key];
  }
}

function placeText(fields: Fields, key: string, text: Y.Text): void {
  const content = readText(text);
  if (content !== undefined) fields[key] = content;
}

function writeMap(map: Shared, before: unknown, after: unknown, merge: Merge, catalog: Catalog): void {
  if (before === after && after !== undefined) return;
  if (merge.node) writeNode(map, before as PatchNode | undefined, after as PatchNode, catalog);
  else writeEntries(map, before, after, merge, catalog);
}

function writeNode(map: Shared, before: PatchNode | undefined, after: PatchNode, catalog: Catalog): void {
  const isRetyped = before?.type !== after.type;
  const held = map.get('params');
  // The texts of another type of node go, with whatever is typed into them meanwhile.
  const dropped =
    isRetyped && held instanceof Y.Map ? [...held.keys()].filter((name) => held.get(name) instanceof Y.Text) : [];
  for (const name of dropped) (held as Shared).delete(name);
  const texts = [...textsOf(catalog, after.type)].filter(([name]) => typeof (after.params?.[name] ?? '') === 'string');
  const names = texts.map(([name]) => name);
  writeEntries(map, before && without(before, [...names, ...dropped]), without(after, names), NODE_MERGE, catalog);
  for (const [name, usual] of texts) {
    const value = after.params?.[name] as string | undefined;
    if (isRetyped || value !== before?.params?.[name]) writeText(map.get('params') as Shared, name, value, usual);
  }
}

function without(node: PatchNode, names: readonly string[]): PatchNode {
  if (names.length === 0) return node;
  return {
    ...node,
    params: Object.fromEntries(Object.entries(node.params ?? {}).filter(([name]) => !names.includes(name))),
  };
}

function writeEntries(map: Shared, before: unknown, after: unknown, merge: Merge, catalog: Catalog): void {
  const fieldsOf = (value: unknown): Fields =>
    merge.list
      ? Object.fromEntries(((value ?? []) as string[]).map((name) => [name, true]))
      : ((value ?? {}) as Fields);
  const was = fieldsOf(before);
  const now = fieldsOf(after);
  for (const key of new Set([...Object.keys(was), ...Object.keys(now), ...Object.keys(merge.parts ?? {})])) {
    const part = merge.parts?.[key];
    const held = map.get(key);
    const inner = part ?? merge.each;
    if (!part && was[key] === now[key]) continue;
    if (!part && now[key] === undefined) map.delete(key);
    else if (inner && held instanceof Y.Map && (part || was[key])) writeMap(held, was[key], now[key], inner, catalog);
    else if (inner) writeMap(map.set(key, new Y.Map()), undefined, now[key], inner, catalog);
    else if (JSON.stringify(was[key]) !== JSON.stringify(now[key])) map.set(key, copy(now[key]));
  }
}
