// Makes a set of the shelf's patches, and keeps each up to date while its author goes on editing it.
import { effect } from '@preact/signals';
import { localSettings } from '../../../core/browser/settings';
import { flatten } from '../../../core/compile/flatten';
import { counted } from '../../../core/node/names';
import { copy } from '../../../core/patch/copy';
import { setLabel, addNode, setParam } from '../../../core/patch/edits';
import { connect } from '../../../core/patch/edits';
import type { Gesture } from '../../../core/patch/history';
import { Refusal } from '../../../core/patch/refusal';
import { nodeOf, localId, type Patch, type PatchNode } from '../../../core/patch/schema';
import { blankPatch } from '../../../core/storage/examples';
import { newId } from '../../../core/storage/stores';
import { withPlaces } from '../../../editor/moves/arrange';
import { say, sayRefusal } from '../../../editor/overlays';
import type { Session } from '../../../editor/session';
import { TERRAIN_NODE } from '../../cues/cue-player';
import { holdPatch } from '../../deck';
import { DECK_NODE, PATCH_NODE } from '../../deck/devices';
import type { ShelfEntry } from '../protocol';
import type { RoomClient } from './client';

export type SetKind = 'deck' | 'terrain';

/** Followed by a patch's id in the library, this names the local setting with the hash of each entry that it holds. */
const HELD_PREFIX = 'room/held/';
const MOST_ON_A_TERRAIN = 32;
const NODES_IN_A_COLUMN = 6;

/** The node that holds an entry has this id, wherever it is moved. */
const nodeIdOf = (entry: string): string => `shelf-${entry}`;

export class ShelfSet {
  readonly #session: Session;
  readonly #client: RoomClient;
  /** The version of each entry that the open patch was last given. */
  readonly #given = new Map<string, Patch>();
  #gesture: Gesture = {};
  #updates = Promise.resolve();

  constructor(session: Session, client: RoomClient) {
    this.#session = session;
    this.#client = client;
    effect(() => {
      void [client.shelf.value, session.opened.value];
      this.#updates = this.#updates.then(() => this.#update()).catch(sayRefusal);
    });
  }

  /** Whether the patch with this id in the library is such a set. */
  isSet(id: string): boolean {
    return localSettings.read(HELD_PREFIX + id) !== undefined;
  }

  /** Opens a new patch that holds every patch of the shelf. */
  async open(kind: SetKind): Promise<void> {
    const session = this.#session;
    if (session.locked.peek()) throw new Refusal('Leave show mode first, since this opens another patch.');
    const entries = this.#client.shelf.peek()?.entries ?? [];
    if (kind === 'terrain' && entries.length > MOST_ON_A_TERRAIN)
      throw new Refusal(
        `A terrain takes ${MOST_ON_A_TERRAIN} patches, and the shelf has ${entries.length}. Use a deck.`,
      );
    const patch: Patch = { ...blankPatch(session.catalog), title: 'The shelf' };
    const mixer: PatchNode =
      kind === 'deck'
        ? { type: DECK_NODE, params: { layers: 2, slot1: 1, transition: 'fade', blend2: 'screen' } }
        : { type: TERRAIN_NODE, exposed: ['x', 'y'] };
    addNode(patch, { ...mixer, at: [-240, 0] }, '', kind);
    connect(patch, `${kind}.out`, 'screen', 'source');
    const hashes: Record<string, string> = {};
    this.#given.clear();
    for (const entry of entries) {
      const source = await this.#fetch(entry);
      if (!source) continue;
      const number = Object.keys(hashes).length + 1;
      const at = [
        -480 - 200 * Math.floor((number - 1) / NODES_IN_A_COLUMN),
        140 * ((number - 1) % NODES_IN_A_COLUMN),
      ] as const;
      const id = addNode(
        patch,
        { type: PATCH_NODE, at: kind === 'deck' ? [number, 1] : at },
        kind === 'deck' ? 'deck/' : '',
        nodeIdOf(entry.id),
      );
      if (kind === 'terrain') connect(patch, `${id}.out`, kind, `animation${number}`);
      this.#hold(patch, id, entry, source);
      hashes[entry.id] = entry.hash ?? '';
    }
    const missing = entries.length - Object.keys(hashes).length;
    if (missing > 0) say('error', `The set lacks ${counted(missing, 'patch', 'patches')}: out of reach, or damaged.`);
    const id = newId();
    localSettings.write(HELD_PREFIX + id, hashes);
    this.#gesture = {};
    session.open(patch, { bookmark: { id }, borrowed: false });
    session.keepInLibrary();
  }

  async #fetch({ id }: ShelfEntry): Promise<Patch | undefined> {
    const patch = await this.#client.patch(id).catch(() => undefined);
    return patch && withPlaces(patch, this.#session.catalog);
  }

  /** A knob that the leader has turned stays, unless the author has turned it too. */
  #hold(patch: Patch, id: string, entry: ShelfEntry, source: Patch): void {
    const before = this.#given.get(entry.id)?.nodes ?? {};
    const turned = Object.entries(copy(nodeOf(patch, id)?.nodes ?? {})).flatMap(([name, { params = {} }]) =>
      Object.entries(params).flatMap(([param, value]) => {
        const [old, now] = [before[name], source.nodes[name]].map(
          (node) => node && JSON.stringify([node.type, node.params?.[param]]),
        );
        return old !== undefined && old === now ? [{ name, param, value }] : [];
      }),
    );
    holdPatch(patch, id, source);
    for (const { name, param, value } of turned) setParam(patch, `${id}/${name}`, param, value);
    setLabel(patch, id, [entry.author, entry.title || 'Untitled'].filter(Boolean).join(': '));
    this.#given.set(entry.id, source);
  }

  async #update(): Promise<void> {
    const session = this.#session;
    const key = HELD_PREFIX + session.bookmark.peek().id;
    const hashes = localSettings.read<Record<string, string>>(key) ?? {};
    for (const entry of this.#client.shelf.peek()?.entries ?? []) {
      if (hashes[entry.id] === undefined || hashes[entry.id] === (entry.hash ?? '')) continue;
      const source = await this.#fetch(entry);
      if (key !== HELD_PREFIX + session.bookmark.peek().id) return;
      const { nodes } = flatten(session.patch.peek(), session.catalog);
      const name = nodeIdOf(entry.id);
      const ids = Object.entries(nodes).flatMap(([id, node]) =>
        localId(id) === name ? id : node.nodes?.[name] ? `${id}/${name}` : [],
      );
      if (!source) continue;
      for (const id of ids) session.follow((patch) => this.#hold(patch, id, entry, source), this.#gesture);
      hashes[entry.id] = entry.hash ?? '';
      localSettings.write(key, hashes);
    }
  }
}
