// The shared patch that is open: its document in this browser, its connection, and who else is on it.
import { computed, effect, signal, type ReadonlySignal } from '@preact/signals';
import { Doc } from 'yjs';
import { localSettings } from '../../../core/browser/settings';
import { parseColour, type Colour } from '../../../core/node/values';
import { retitle } from '../../../core/patch/edits';
import { Refusal } from '../../../core/patch/refusal';
import { localId, nodeOf, type Patch } from '../../../core/patch/schema';
import { isInSubpatch } from '../../../core/patch/subpatches';
import { SHARED } from '../../../core/storage/bookmarks';
import type { Monitor } from '../../../editor/monitor';
import { say } from '../../../editor/overlays';
import type { Session } from '../../../editor/session';
import type { CuePlayer } from '../../cues';
import { pendingTitleKey } from '../../library/ui';
import type { SceneFeature } from '../../scene/runtime';
import type { TimelinePlayer } from '../../timeline';
import { ClockSync } from '../clock-sync';
import { connect, type Connection, type DocumentAddress } from '../connection';
import { ROOM } from '../limits';
import { MOST_PRESENCE_ITEMS, peopleIn, type Person, type Presence } from '../presence';
import { SharedHistory, checkShareable } from '../shared-history';
import { VisitSync } from '../visit-sync';
import { colourOf, nameOf } from './people';
import { persistDocument } from './stored-document';

export interface RoomParts {
  session: Session;
  monitor: Monitor;
  cues: CuePlayer;
  timeline: TimelinePlayer;
  scene: SceneFeature;
}

export interface JoinRequest {
  id: string;
  address: DocumentAddress;
  leader: boolean;
  locked: ReadonlySignal<boolean>;
  /** The patch to start from, if the shared document is empty. */
  seed?: Patch;
  /** The user has just put this patch on the shelf, and it is their own work. */
  own?: boolean;
}

const SYNC_TIMEOUT_MILLISECONDS = 20_000;
/** Visitors are also reported between frames, which may be far apart on a slow machine. */
const VISIT_TICK_MILLISECONDS = 40;

/** The shared patch that is open, if one is. */
export const openSharedPatch = signal<OpenSharedPatch | undefined>(undefined);

/** Joins a shared patch and opens it in the editor, unless the user has opened something else meanwhile. */
export async function joinSharedPatch(parts: RoomParts, request: JoinRequest): Promise<void> {
  if (openSharedPatch.peek()?.id === request.id) return;
  const doc = new Doc();
  const opened = parts.session.opened.peek();
  const [record] = await Promise.all([
    parts.session.library.load(SHARED + request.id),
    persistDocument(request.id, doc),
  ]);
  const shared = new OpenSharedPatch(parts, request, doc);
  const { document } = shared.history;
  if (document.empty) await Promise.race([shared.answered, delay(SYNC_TIMEOUT_MILLISECONDS)]);
  try {
    const seed = document.empty && shared.synced.peek() ? request.seed : undefined;
    if (seed) document.write({}, checkShareable(seed, parts.session.format), parts.session.catalog);
    // Only a plain Yjs server is joined with a seed. A room has already migrated the texts on its shelf.
    else if (request.seed && shared.synced.peek()) document.shareTexts(parts.session.catalog);
    const isOwn = record ? !record.received : request.own || (seed && !parts.session.credit.borrowed.peek());
    if (document.empty)
      throw new Refusal(
        shared.refusal.peek() || 'The shared patch is out of reach. Check that you are on its network.',
      );
    if (opened === parts.session.opened.peek()) shared.open(Boolean(isOwn));
  } finally {
    if (openSharedPatch.peek() !== shared) shared.leave();
  }
}

function delay(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export class OpenSharedPatch {
  readonly id: string;
  readonly history: SharedHistory;
  readonly locked: ReadonlySignal<boolean>;
  readonly synced = signal(false);
  readonly others = signal<readonly Person[]>([]);
  readonly own = signal<Person | undefined>(undefined);
  /** The node type of the subpatch on this canvas, or '' at the top. Its instances all show the same nodes. */
  readonly within: ReadonlySignal<string>;
  /** Why the server last hung up. */
  readonly refusal = signal('');
  /** Resolves once the server has synced or refused. */
  readonly answered: Promise<void>;
  readonly #parts: RoomParts;
  readonly #leader: boolean;
  readonly #connection: Connection;
  readonly #stops: (() => void)[] = [];

  constructor(parts: RoomParts, { id, address, leader, locked }: JoinRequest, doc: Doc) {
    const { session } = parts;
    this.#parts = parts;
    this.id = id;
    this.#leader = leader;
    this.locked = locked;
    this.within = computed(() => {
      const patch = session.patch.value;
      const scope = session.scope.value;
      return isInSubpatch(patch, scope) ? (nodeOf(patch, scope.slice(0, -1))?.type ?? '') : scope;
    });
    this.history = new SharedHistory(doc, session.catalog, session.format);
    this.answered = new Promise((resolve) =>
      this.#stops.push(effect(() => void ((this.synced.value || this.refusal.value) && resolve()))),
    );
    this.#connection = connect(doc, address, {
      synced: (synced) => (this.synced.value = synced),
      refused: (reason) => {
        this.refusal.value = reason;
        if (openSharedPatch.peek() === this)
          say('error', `${reason} The server hung up, but your work is still in this browser.`);
      },
    });
  }

  open(isOwn: boolean): void {
    const { session, monitor } = this.#parts;
    const { awareness } = this.#connection;
    this.history.catchUp();
    session.openShared(
      SHARED + this.id,
      this,
      session.credit.isSomeoneElses({ patch: this.history.patch, received: !isOwn }),
    );
    openSharedPatch.value = this;
    const clockSync = new ClockSync({
      show: session.show,
      scheduler: session.show.scheduler,
      cues: this.#parts.cues.list,
      timeline: this.#parts.timeline,
      awareness,
      now: () => performance.now(),
      connected: () => this.synced.peek(),
      locked: () => this.locked.peek(),
    });
    awareness.on('change', () => this.#onPresenceChange());
    this.#joinScene();
    this.#stops.push(
      () => clockSync.dispose(),
      monitor.afterFrame((now) => clockSync.tick(now, monitor.paused.peek())),
      effect(() =>
        this.updatePresence({
          name: session.credit.name.value.slice(0, ROOM.nameCharacters),
          leader: this.#leader,
          within: this.within.value,
          selection: session.selection.value.slice(0, MOST_PRESENCE_ITEMS).map(localId),
        }),
      ),
      this.locked.subscribe((locked) => {
        session.sharedLockReason.value = locked && !this.#leader ? 'The leader has locked this patch.' : undefined;
      }),
    );
    this.#applyPendingNames();
  }

  #joinScene(): void {
    const { session, monitor, scene } = this.#parts;
    const { awareness } = this.#connection;
    const visits = new VisitSync({
      scheduler: session.show.scheduler,
      awareness,
      connected: () => this.synced.peek(),
      locked: () => this.locked.peek(),
      describe: (person) => ({
        client: person.client,
        seat: person.seat ?? 0,
        name: nameOf(person),
        colour: parseColour(colourOf(person)) as Colour,
      }),
    });
    const tick = (): void => visits.tick(performance.now());
    const timer = setInterval(tick, VISIT_TICK_MILLISECONDS);
    awareness.on('change', (_: unknown, origin: unknown) => origin !== 'local' && visits.receive(performance.now()));
    scene.room = visits;
    this.#stops.push(monitor.afterFrame(tick), () => {
      clearInterval(timer);
      if (scene.room === visits) scene.room = undefined;
    });
  }

  /** The user's name, or a new title, may have been given while this patch was not open. */
  #applyPendingNames(): void {
    const { session } = this.#parts;
    if (!session.patch.peek().author) session.sign();
    const settingKey = pendingTitleKey(SHARED + this.id);
    const title = localSettings.read<string>(settingKey);
    if (title === undefined) return;
    localSettings.write(settingKey, undefined);
    if (session.canEdit) session.edit((patch) => retitle(patch, title));
    else say('warning', `This patch is locked, so it has not been given the title “${title}”.`);
  }

  updatePresence(changes: Partial<Presence>): void {
    const { awareness } = this.#connection;
    awareness.setLocalState({ ...awareness.getLocalState(), ...changes });
  }

  leave(): void {
    if (openSharedPatch.peek() === this) openSharedPatch.value = undefined;
    for (const stop of this.#stops) stop();
    this.#connection.close();
    this.history.document.doc.destroy();
  }

  /** Refreshes who is here, and picks a free seat if needed. Of two on one seat, the higher client id moves. */
  #onPresenceChange(): void {
    const { awareness } = this.#connection;
    const people = peopleIn(awareness.getStates());
    const own = people.find(({ client }) => client === awareness.clientID);
    const others = people.filter((person) => person !== own).toSorted((a, b) => a.client - b.client);
    this.own.value = own;
    this.others.value = others;
    if (
      !own ||
      (own.seat !== undefined && !others.some(({ seat, client }) => seat === own.seat && client < own.client))
    )
      return;
    this.updatePresence({ seat: people.findIndex((_, seat) => others.every((other) => other.seat !== seat)) });
  }
}
