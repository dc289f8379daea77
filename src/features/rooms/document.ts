// A patch as nested Y.Maps. The maps within an entry are made along with it, even empty, and are never replaced:
// two people who each made a node's `params` would otherwise have one map overwrite the other.
import { freeze } from 'immer';
import * as Y from 'yjs';
import type { Catalog } from '../../core/node/definition';
import { Memo } from '../../core/node/memo';
import { copy } from '../../core/patch/copy';
import { migrate } from '../../core/patch/migrations';
import { VERSION, type Patch, type PatchNode } from '../../core/patch/schema';
import { mergesOf, type Merge } from '../../core/patch/section';
import { MERGED_LEVELS, type PatchFormat } from '../../core/patch/sections';
import { join, sharesOf, writeJoined } from './joined';
import { isPlainJson, isUsableKey, repair } from './repair';
import { readText, textsOf, writeText } from './texts';

type Fields = Record<string, unknown>;
type SharedMap = Y.Map<unknown>;

/** The root that holds the title, the stage and whatever else is replaced whole. */
const HEAD_ROOT = 'patch';
/** A parameter of a held node in a subpatch lies in this many maps, below its root. */
export const DEEPEST_MAP = 4 + 2 * MERGED_LEVELS;

export class PatchDocument {
  readonly doc: Y.Doc;
  readonly roots: SharedMap[];
  readonly #format: PatchFormat;
  /** Each of these sections is a root of the document, which nobody can delete or replace. */
  readonly #merges: Record<string, Merge>;
  /** A map that has not changed reads as the same object, so that turning a knob costs no compile. */
  readonly #readCache = new WeakMap<object, unknown>();
  /** Does the same for a joined entry, by the first of its maps. */
  readonly #joinCache = new WeakMap<object, Memo<Fields>>();

  constructor(doc: Y.Doc, format: PatchFormat, onChange: (origin: unknown) => void = () => {}) {
    this.doc = doc;
    this.#format = format;
    this.#merges = mergesOf(format.sections);
    this.roots = [HEAD_ROOT, ...Object.keys(this.#merges)].map((name) => doc.getMap(name));
    doc.on('afterTransaction', ({ changedParentTypes, origin }) => {
      for (const type of changedParentTypes.keys()) this.#readCache.delete(type);
      if (this.roots.some((root) => changedParentTypes.has(root as never))) onChange(origin);
    });
  }

  /** Whether nobody has written to the document yet. */
  get empty(): boolean {
    return this.doc.store.clients.size === 0;
  }

  /** Always returns a valid patch, by leaving out whatever is invalid. */
  read(): Patch {
    return freeze(repair(migrate(this.#readFields()) as Fields, this.#format), true);
  }

  /** Writes only what differs between `before` and `after`. The catalog says which parameters merge as text. */
  write(before: Partial<Patch>, after: Patch, catalog: Catalog, origin?: unknown): void {
    this.doc.transact(() => {
      this.migrate(catalog);
      this.#writeFields(before as Fields, after as unknown as Fields, catalog);
    }, origin);
  }

  /** Writes what `read` adds to a document of an earlier version, so that later edits are not migrated too. */
  migrate(catalog: Catalog): void {
    if (!(Number(this.doc.getMap(HEAD_ROOT).get('version')) < VERSION)) return;
    const stored = this.#readFields();
    this.#writeFields(stored, migrate(stored) as Fields, catalog);
  }

  #readFields(): Fields {
    const fields = { ...(this.#readMap(this.doc.getMap(HEAD_ROOT), {}) as Fields) };
    for (const [name, merge] of Object.entries(this.#merges))
      this.#readInto(fields, name, this.doc.getMap(name), merge);
    return fields;
  }

  #writeFields(oldFields: Fields, newFields: Fields, catalog: Catalog): void {
    const headOf = (fields: Fields): Fields =>
      Object.fromEntries(Object.entries(fields).filter(([name]) => !Object.hasOwn(this.#merges, name)));
    this.doc.transact(() => {
      writeMap(this.doc.getMap(HEAD_ROOT), headOf(oldFields), headOf(newFields), {}, catalog);
      for (const [name, merge] of Object.entries(this.#merges))
        writeMap(this.doc.getMap(name), oldFields[name], newFields[name], merge, catalog);
    });
  }

  /** Converts code and notes to Y.Texts. In a document of version 1 they are plain strings. */
  shareTexts(catalog: Catalog): void {
    const mapsIn = (map: unknown): SharedMap[] =>
      (map instanceof Y.Map ? [...map.values()] : []).filter((value) => value instanceof Y.Map);
    const graphs = [
      this.doc.getMap('nodes'),
      ...mapsIn(this.doc.getMap('subpatches')).map((subpatch) => subpatch.get('nodes')),
    ];
    this.doc.transact(() => {
      for (const node of graphs.flatMap(mapsIn)) {
        const params = node.get('params');
        for (const [name, defaultText] of params instanceof Y.Map ? textsOf(catalog, node.get('type')) : []) {
          const value = (params as SharedMap).get(name);
          if (value === undefined || typeof value === 'string')
            writeText(params as SharedMap, name, value, defaultText);
        }
      }
    });
  }

  #readMap(map: SharedMap, merge: Merge): unknown {
    if (this.#readCache.has(map)) return this.#readCache.get(map);
    const read = merge.joined ? this.#readJoined(map, merge.joined) : this.#readEntries(map, merge);
    this.#readCache.set(map, read);
    return read;
  }

  #readJoined(map: SharedMap, merge: Merge): Fields {
    const fields: Fields = {};
    for (const [name, stored] of sharesOf(map)) {
      const shares = stored.map(({ share }) => this.#readMap(share, merge) as Fields);
      const first = stored[0]?.share as SharedMap;
      const memo = this.#joinCache.get(first) ?? new Memo<Fields>();
      this.#joinCache.set(first, memo);
      fields[name] = memo.get(shares, () => join(shares, merge));
    }
    return fields;
  }

  #readEntries(map: SharedMap, merge: Merge): unknown {
    const fields: Fields = {};
    // A Y.Map's own order depends on the order in which edits arrived.
    for (const key of [...map.keys()].filter(isUsableKey).toSorted()) {
      const value = map.get(key);
      const part = merge.parts?.[key];
      if (part) this.#readInto(fields, key, value, part);
      else if (value instanceof Y.Text) readTextInto(fields, key, value);
      else if (!merge.each && isPlainJson(value)) fields[key] = value;
      else if (merge.each && value instanceof Y.Map) fields[key] = this.#readMap(value, merge.each);
    }
    for (const [key, { required }] of Object.entries(merge.parts ?? {})) if (required) fields[key] ??= {};
    return merge.list ? Object.keys(fields) : fields;
  }

  #readInto(fields: Fields, key: string, map: unknown, merge: Merge): void {
    const read = map instanceof Y.Map ? (this.#readMap(map, merge) as object) : {};
    if (merge.required || Object.keys(read).length > 0) fields[key] = read;
    else delete fields[key];
  }
}

function readTextInto(fields: Fields, key: string, text: Y.Text): void {
  const content = readText(text);
  if (content !== undefined) fields[key] = content;
}

function writeMap(map: SharedMap, before: unknown, after: unknown, merge: Merge, catalog: Catalog): void {
  if (before === after && after !== undefined) return;
  if (merge.node) writeNode(map, before as PatchNode | undefined, after as PatchNode, merge, catalog);
  else if (merge.joined) writeJoined(map, (before ?? {}) as Fields, (after ?? {}) as Fields, merge.joined);
  else writeEntries(map, before, after, merge, catalog);
}

function writeNode(
  map: SharedMap,
  before: PatchNode | undefined,
  after: PatchNode,
  merge: Merge,
  catalog: Catalog,
): void {
  const isRetyped = before?.type !== after.type;
  const existing = map.get('params');
  // When a node changes type its old texts are deleted, along with anything that others type into them meanwhile.
  const dropped =
    isRetyped && existing instanceof Y.Map
      ? [...existing.keys()].filter((name) => existing.get(name) instanceof Y.Text)
      : [];
  for (const name of dropped) (existing as SharedMap).delete(name);
  const texts = [...textsOf(catalog, after.type)].filter(([name]) => typeof (after.params?.[name] ?? '') === 'string');
  const names = texts.map(([name]) => name);
  writeEntries(
    map,
    before && withoutParams(before, [...names, ...dropped]),
    withoutParams(after, names),
    merge,
    catalog,
  );
  if (merge.parts?.nodes && catalog.get(after.type)?.holds && !map.has('nodes')) map.set('nodes', new Y.Map());
  for (const [name, defaultText] of texts) {
    const value = after.params?.[name] as string | undefined;
    if (isRetyped || value !== before?.params?.[name])
      writeText(map.get('params') as SharedMap, name, value, defaultText);
  }
}

function withoutParams(node: PatchNode, names: readonly string[]): PatchNode {
  if (names.length === 0) return node;
  return {
    ...node,
    params: Object.fromEntries(Object.entries(node.params ?? {}).filter(([name]) => !names.includes(name))),
  };
}

function writeEntries(map: SharedMap, before: unknown, after: unknown, merge: Merge, catalog: Catalog): void {
  const fieldsOf = (value: unknown): Fields =>
    merge.list
      ? Object.fromEntries(((value ?? []) as string[]).map((name) => [name, true]))
      : ((value ?? {}) as Fields);
  const oldFields = fieldsOf(before);
  const newFields = fieldsOf(after);
  for (const key of new Set([
    ...Object.keys(oldFields),
    ...Object.keys(newFields),
    ...Object.keys(merge.parts ?? {}),
  ])) {
    const part = merge.parts?.[key];
    const existing = map.get(key);
    const inner = part ?? merge.each;
    if ((!part || part.heldNodes) && oldFields[key] === newFields[key]) continue;
    if (!part && newFields[key] === undefined) map.delete(key);
    else if (inner && existing instanceof Y.Map && (part || oldFields[key]))
      writeMap(existing, oldFields[key], newFields[key], inner, catalog);
    else if (inner) writeMap(map.set(key, new Y.Map()), undefined, newFields[key], inner, catalog);
    else if (JSON.stringify(oldFields[key]) !== JSON.stringify(newFields[key])) map.set(key, copy(newFields[key]));
  }
}
