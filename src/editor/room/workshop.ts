// What someone in a room can do with its shelf.
import { computed, effect, signal } from '@preact/signals';
import { gather } from '../../io/backup';
import { SHARED } from '../../io/bookmarks';
import { notes } from '../../io/notes';
import { writeArchive, type Archived } from '../../patch/archive';
import { tooLarge } from '../../patch/read';
import { Refusal } from '../../patch/refusal';
import { sign } from '../../patch/remix';
import { canonical } from '../../patch/write';
import { ROOM } from '../../room/limits';
import type { ShelfEntry } from '../../room/protocol';
import { download } from '../files';
import { takeThumbnail } from '../library/still';
import { say } from '../overlays';
import { counted } from '../../node/names';
import type { Workbench } from '../workbench';
import type { Client } from './client';
import { Courier } from './courier';
import { meet, together, type Parts } from './together';

/** A note, by a patch's id in the library, of the entry that it was copied from. */
const SOURCE = 'room/source/';
/** A file may be named in a patch well before all of it has reached the room. */
const MEDIA_MILLISECONDS = 2000;

export const DISK_FAILING =
  'The room cannot save to the leader’s disk, and keeps trying. Your own edits are kept in this browser.';

export class Workshop {
  readonly client: Client;
  readonly #parts: Parts;
  readonly #courier: Courier;
  /** Counts them, since a note is no signal. */
  readonly #remixes = signal(0);

  constructor(parts: Parts, client: Client) {
    const { session } = parts;
    [this.#parts, this.client, this.#courier] = [parts, client, new Courier(client, session.library)];
    const sendMedia = (): void => void (client.online.peek() && this.#courier.resume());
    client.online.subscribe(sendMedia);
    // An upload can fail though the shelf's socket stays open.
    setInterval(sendMedia, MEDIA_MILLISECONDS);
    effect(() => {
      const [shared] = [together.value, this.#remixes.value];
      if (shared && this.has(shared.id)) shared.history.edited = (before, after) => this.#courier.send(before, after);
      else if (!notes.read(SOURCE + session.bookmark.value.id)) return undefined;
      const fetchMedia = (): void => void this.#courier.fetch(session.patch.peek());
      const timer = setInterval(fetchMedia, MEDIA_MILLISECONDS);
      const stop = computed(() => session.patch.value.assets).subscribe(fetchMedia);
      return () => (stop(), clearInterval(timer));
    });
    computed(() => client.shelf.value?.failing).subscribe((failing) => failing && say('error', DISK_FAILING));
    let listed: string[] = [];
    client.shelf.subscribe((shelf) => {
      const [id, before] = [together.peek()?.id ?? '', listed];
      listed = shelf?.entries.map((entry) => entry.id) ?? [];
      if (!before.includes(id) || listed.includes(id)) return;
      session.openBundle({ patch: session.patch.peek(), assets: new Map() }, false);
      say('info', 'That patch is no longer on the shelf, so this is your own copy.');
    });
  }

  /** Whether the id is of the kind that a shelf gives. */
  has(id: string): boolean {
    return /^[0-9a-f]{16}$/.test(id);
  }

  find(id: string | undefined): ShelfEntry | undefined {
    return this.client.shelf.value?.entries.find((entry) => entry.id === id);
  }

  join(id: string): Promise<void> {
    const locked = computed(() => this.find(id)?.locked ?? false);
    return meet(this.#parts, { id, place: this.client.placeOf(id), leader: this.client.leader, locked });
  }

  /** Puts the open patch on the shelf, and goes on with it there. */
  async put(bench: Workbench): Promise<void> {
    const { session } = bench;
    const [patch, opened] = [{ ...session.patch.value }, session.opened.value];
    if (!session.borrowed.value) sign(patch, session.author.value);
    const body = new Blob([JSON.stringify(patch)]);
    if (body.size > ROOM.patchBytes) throw tooLarge('The patch', body.size, ROOM.patchBytes);
    const source = notes.read<string>(SOURCE + session.bookmark.value.id);
    const id = await (await this.client.ask('put', source, body)).text();
    this.#courier.send({}, patch);
    await this.picture(bench, id);
    if (opened === session.opened.value) await this.join(id);
  }

  /** Only ever on a click, since the picture may show a camera. */
  async picture(bench: Workbench, id: string): Promise<void> {
    const picture = await takeThumbnail(bench);
    if (picture) await this.client.ask('put-picture', id, picture);
  }

  /** Opens a copy, which becomes a remix at its first edit. Looking twice stores it once. */
  async remix(id: string): Promise<void> {
    const { session } = this.#parts;
    const patch = await this.client.patch(id);
    const known = (await session.library.list()).find(
      (record) => notes.read(SOURCE + record.id) === id && canonical(record.patch) === canonical(patch),
    );
    if (!known || !(await session.openSaved(known.id))) session.openBundle({ patch, assets: new Map() }, true);
    notes.write(SOURCE + session.bookmark.value.id, id);
    this.#remixes.value++;
    await this.#courier.fetch(patch);
  }

  async project({ projector }: Workbench, id: string): Promise<void> {
    // A window opens only within the click.
    const opening = projector.window.view ? undefined : projector.window.open();
    await Promise.all([opening, this.client.ask('project', id), this.join(id)]);
  }

  async exportShelf(): Promise<void> {
    const entries = this.client.shelf.value?.entries ?? [];
    const copies = await this.client.copies(entries);
    const missing = entries.length - copies.size;
    if (missing > 0) say('error', `The zip lacks ${counted(missing, 'patch', 'patches')}: out of reach, or damaged.`);
    await this.#download([...copies.values()], 'Fieldwork room');
  }

  /** This browser's library, with the shelf's latest of whatever the user has joined or signed. */
  async takeHome(): Promise<void> {
    const { library, author } = this.#parts.session;
    const kept = new Map((await library.list()).map(({ id, patch }) => [id, canonical(patch)]));
    const theirs = (this.client.shelf.value?.entries ?? []).filter(
      (entry) => kept.has(SHARED + entry.id) || (author.value && entry.author === author.value),
    );
    const copies = await this.client.copies(theirs);
    if (copies.size < theirs.length)
      say('warning', 'The room did not answer, so the zip has your work as this browser last saw it.');
    // The copy here may hold edits that the room has not seen, so neither replaces the other.
    const newer = [...copies].flatMap(([id, copy]) => (kept.get(SHARED + id) === canonical(copy.patch) ? [] : copy));
    await this.#download([...(await gather(library)).patches, ...newer], 'My Fieldwork');
  }

  async #download(patches: Archived[], name: string): Promise<void> {
    if (patches.length === 0) throw new Refusal('There is nothing to export yet.');
    const all = patches.flatMap((one) => [one, ...one.versions]).map(({ patch }) => patch);
    const assets = await this.#courier.fetch(...all);
    const { zip, lacking } = await writeArchive({ patches, assets });
    download(zip, `${name} ${new Date().toLocaleDateString('sv')}.zip`);
    const missing =
      new Set(all.flatMap((patch) => Object.keys(patch.assets ?? {}))).size - assets.size + lacking.length;
    if (missing > 0) say('warning', `The zip lacks ${counted(missing, 'media file')}: out of reach, or too large.`);
  }
}
