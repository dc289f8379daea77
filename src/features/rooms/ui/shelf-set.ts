// Makes a set of the shelf's patches, and keeps each up to date while its author goes on editing it.
import { effect } from '@preact/signals';
import { produce } from 'immer';
import { localSettings } from '../../../core/browser/settings';
import { flatten } from '../../../core/compile/flatten';
import { copy } from '../../../core/patch/copy';
import { setLabel, addNode, setParam } from '../../../core/patch/edits';
import { connect } from '../../../core/patch/edits';
import { Refusal, messageOf } from '../../../core/patch/refusal';
import { nodeOf, localId, type Patch, type PatchNode, type Pair } from '../../../core/patch/schema';
import { graphsOf } from '../../../core/patch/subpatches';
import { blankPatch } from '../../../core/storage/examples';
import { newId } from '../../../core/storage/stores';
import { withPlaces } from '../../../editor/moves/arrange';
import { say } from '../../../editor/overlays';
import type { Session } from '../../../editor/session';
import { TERRAIN_NODE } from '../../cues';
import { holdPatch } from '../../deck';
import { DECK_NODE, PATCH_NODE } from '../../deck/devices';
import type { ShelfEntry } from '../protocol';
import type { RoomClient } from './client';

export type SetKind = 'deck' | 'terrain';

/** What a set was last given of one entry: its hash, and the type and parameters of each of its nodes. */
interface Given {
  hash: string | undefined;
  nodes: Record<string, Pick<PatchNode, 'type' | 'params'>>;
}

/** Followed by a patch's id in the library, this names the local setting with what it was given, by entry. */
const GIVEN_PREFIX = 'room/given/';
const MOST_ON_A_TERRAIN = 32;
const NODES_IN_A_COLUMN = 6;
/** So that one patch cannot leave the others no room. */
const MOST_NODES_EACH = 1000;

/** The node that holds an entry has this id, wherever it is moved. */
const nodeIdOf = (entry: string): string => `shelf-${entry}`;
const labelOfEntry = ({ author, title }: ShelfEntry): string =>
  [author, title || 'Untitled'].filter(Boolean).join(': ');

export class ShelfSet {
  readonly #session: Session;
  readonly #client: RoomClient;
  #updates = Promise.resolve();

  constructor(session: Session, client: RoomClient) {
    this.#session = session;
    this.#client = client;
    effect(() => {
      void [client.shelf.value, session.opened.value];
      this.#updates = this.#updates.then(() => this.#update());
    });
  }

  /** Whether the patch with this id in the library is such a set. */
  isSet(id: string): boolean {
    return localSettings.read(GIVEN_PREFIX + id) !== undefined;
  }

  /** Opens a new patch that holds every patch of the shelf that it can. */
  async open(kind: SetKind): Promise<void> {
    const session = this.#session;
    if (session.locked.peek()) throw new Refusal('Leave show mode first, since this opens another patch.');
    const entries = this.#client.shelf.peek()?.entries ?? [];
    if (kind === 'terrain' && entries.length > MOST_ON_A_TERRAIN)
      throw new Refusal(
        `A terrain takes ${MOST_ON_A_TERRAIN} patches, and the shelf has ${entries.length}. Use a deck.`,
      );
    let patch: Patch = { ...blankPatch(session.catalog), title: 'The shelf' };
    const mixer: PatchNode =
      kind === 'deck'
        ? { type: DECK_NODE, params: { layers: 2, slot1: 1, transition: 'fade', blend2: 'screen' } }
        : { type: TERRAIN_NODE, exposed: ['x', 'y'] };
    addNode(patch, { ...mixer, at: [-240, 0] }, '', kind);
    connect(patch, `${kind}.out`, 'screen', 'source');
    const given: Record<string, Given> = {};
    for (const entry of entries) {
      const count = Object.keys(given).length;
      const beside: Pair = [-480 - 200 * Math.floor(count / NODES_IN_A_COLUMN), 140 * (count % NODES_IN_A_COLUMN)];
      await this.#withEntry(entry, 'is left out', (source) => {
        patch = produce(patch, (draft: Patch) => {
          const [at, scope]: [Pair, string] = kind === 'deck' ? [[count + 1, 1], 'deck/'] : [beside, ''];
          const id = addNode(draft, { type: PATCH_NODE, at }, scope, nodeIdOf(entry.id));
          if (kind === 'terrain') connect(draft, `${id}.out`, kind, `animation${count + 1}`);
          hold(draft, id, entry, source);
        });
        given[entry.id] = givenOf(entry, source);
      });
    }
    const id = newId();
    localSettings.write(GIVEN_PREFIX + id, given);
    session.open(patch, { bookmark: { id }, borrowed: false });
    session.keepInLibrary();
  }

  /** If the entry cannot be fetched or used, tells the user that it `consequence`. */
  async #withEntry(entry: ShelfEntry, consequence: string, use: (source: Patch) => void): Promise<void> {
    try {
      const source = await this.#client.patch(entry.id);
      if (graphsOf(source).reduce((sum, nodes) => sum + Object.keys(nodes).length, 0) > MOST_NODES_EACH)
        throw new Refusal(`It has more than ${MOST_NODES_EACH} nodes.`);
      use(withPlaces(source, this.#session.catalog));
    } catch (error) {
      say('warning', `“${labelOfEntry(entry)}” ${consequence}. ${messageOf(error)}`);
    }
  }

  async #update(): Promise<void> {
    const session = this.#session;
    const keyOfOpen = (): string => GIVEN_PREFIX + session.bookmark.peek().id;
    const key = keyOfOpen();
    const given = localSettings.read<Record<string, Given>>(key) ?? {};
    for (const entry of this.#client.shelf.peek()?.entries ?? []) {
      const before = given[entry.id];
      if (!before || before.hash === entry.hash) continue;
      await this.#withEntry(entry, 'stays as it was', (source) => {
        if (key !== keyOfOpen()) return;
        const name = nodeIdOf(entry.id);
        const ids = Object.entries(flatten(session.patch.peek(), session.catalog).nodes).flatMap(([id, node]) =>
          localId(id) === name ? id : node.nodes?.[name] ? `${id}/${name}` : [],
        );
        session.follow((patch) => ids.forEach((id) => hold(patch, id, entry, source, before)));
        if (ids.length > 0) localSettings.write(key, Object.assign(given, { [entry.id]: givenOf(entry, source) }));
      });
    }
  }
}

function givenOf({ hash }: ShelfEntry, { nodes }: Patch): Given {
  return {
    hash,
    nodes: Object.fromEntries(Object.entries(nodes).map(([id, { type, params }]) => [id, { type, params }])),
  };
}

/** A knob that the leader has turned since the version `before` stays, unless the author has turned it too. */
function hold(patch: Patch, id: string, entry: ShelfEntry, source: Patch, before?: Given): void {
  const turned = Object.entries(copy(nodeOf(patch, id)?.nodes ?? {})).flatMap(([name, { params = {} }]) =>
    Object.entries(params).flatMap(([param, value]) => {
      const [old, now] = [before?.nodes[name], source.nodes[name]].map(
        (node) => node && JSON.stringify([node.type, node.params?.[param]]),
      );
      return old !== undefined && old === now ? [{ name, param, value }] : [];
    }),
  );
  holdPatch(patch, id, source);
  for (const { name, param, value } of turned) setParam(patch, `${id}/${name}`, param, value);
  setLabel(patch, id, labelOfEntry(entry));
}
