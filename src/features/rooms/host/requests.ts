// What a page can ask of a room, once it has shown the key or is the leader's.
import { createReadStream } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { DiskFault } from '../../../core/host/network/folder';
import { tooLarge } from '../../../core/patch/read';
import { Refusal } from '../../../core/patch/refusal';
import { TokenBucket } from '../../../core/token-bucket';
import { ROOM } from '../limits';
import type { ShelfEntry } from '../protocol';
import { checkShareable } from '../shared-history';
import type { RoomMedia } from './media';
import type { Shelf } from './shelf';
import type { RoomSockets } from './sockets';

/** A refusal with a status of its own. Any other is a 400. */
export class RequestDenied extends Refusal {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Nothing that a participant has sent is ever served as a page or a script. */
const HEADERS = {
  'content-type': 'application/octet-stream',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};
const LEADER_VERBS = ['lock', 'unlock', 'project', 'unproject', 'remove', 'put-back'];

const INSUFFICIENT_STORAGE = 507;

export function sendError(response: ServerResponse, error: unknown, leader: boolean): void {
  if (response.headersSent) return void response.destroy();
  const status =
    error instanceof RequestDenied ? error.status : error instanceof DiskFault ? INSUFFICIENT_STORAGE : 400;
  response.writeHead(status, { ...HEADERS, connection: 'close' });
  if (error instanceof DiskFault && !leader) response.end('The room’s disk is full or failing. Tell the leader.');
  else response.end(error instanceof Refusal ? error.message : 'The request was malformed.');
}

export class Requests {
  readonly #shelf: Shelf;
  readonly #media: RoomMedia;
  readonly #sockets: RoomSockets;
  /** Rate limits, by kind of request and remote address. */
  readonly #buckets = new Map<string, TokenBucket>();

  constructor(shelf: Shelf, media: RoomMedia, sockets: RoomSockets) {
    this.#shelf = shelf;
    this.#media = media;
    this.#sockets = sockets;
  }

  /** Counts a request against its sender's rate, and refuses it past that. */
  limitRate({ socket }: IncomingMessage, kind: 'requests' | 'puts'): void {
    const key = `${kind} ${socket.remoteAddress}`;
    const bucket = this.#buckets.get(key) ?? new TokenBucket(ROOM[kind].perSecond, ROOM[kind].burst);
    this.#buckets.set(key, bucket);
    if (!bucket.has(performance.now())) throw new RequestDenied(429, 'That was too many at once. Wait a few seconds.');
    bucket.spend(1);
  }

  entry(id: string): ShelfEntry {
    const entry = this.#shelf.find(id);
    if (!entry) throw new RequestDenied(404, 'That patch is not on the shelf.');
    return entry;
  }

  async answer(
    [verb = '', name = '']: string[],
    request: IncomingMessage,
    response: ServerResponse,
    leader: boolean,
  ): Promise<void> {
    if (!leader && LEADER_VERBS.includes(verb)) throw new RequestDenied(403, 'Only the leader can do that.');
    if (verb !== 'media') {
      const answer = await this.#runVerb(verb, name, request, leader);
      return void response.writeHead(200, HEADERS).end(answer);
    }
    const file = this.#media.find(name);
    if (!file) throw new RequestDenied(404, 'The room does not have that file.');
    await pipeline(createReadStream(file.path), response.writeHead(200, { ...HEADERS, 'content-length': file.bytes }));
  }

  async #runVerb(
    verb: string,
    name: string,
    request: IncomingMessage,
    leader: boolean,
  ): Promise<string | Buffer | void> {
    const shelf = this.#shelf;
    switch (verb) {
      case 'shelf':
        return JSON.stringify(this.#sockets.state);
      case 'patch':
        return JSON.stringify(shelf.copyOf(this.entry(name)).read(shelf.format));
      case 'parent':
        return shelf.patchByHash(name) ?? 'null';
      case 'put': {
        if (!leader) this.limitRate(request, 'puts');
        const patch = checkShareable(
          JSON.parse(String(await bodyOf(request, 'The patch', ROOM.patchBytes))),
          shelf.format,
        );
        return (await shelf.put(patch, name)).id;
      }
      case 'has-media':
        return String(this.#media.find(name) !== undefined);
      case 'admit-media':
        return this.#media.checkFits(Number(name));
      case 'put-media':
        return this.#media.add(name, lengthOf(request), request);
      case 'picture':
        return shelf.pictureOf(this.entry(name));
      case 'put-picture': {
        const entry = this.entry(name);
        const picture = await bodyOf(request, 'The picture', ROOM.pictureBytes);
        if (entry.locked && !leader) throw new RequestDenied(403, 'The leader has locked this patch.');
        if (picture.toString('hex', 0, 3) !== 'ffd8ff') throw new Refusal('The picture is not a JPEG.');
        return shelf.savePicture(entry, picture);
      }
      case 'lock':
      case 'unlock':
        return shelf.lock(this.entry(name), verb === 'lock');
      case 'project':
      case 'unproject':
        return shelf.project(verb === 'project' ? this.entry(name) : undefined);
      case 'remove':
        return shelf.remove(this.entry(name));
      case 'put-back':
        return shelf.putBack(name);
      default:
        throw new RequestDenied(404, 'A room does no such thing.');
    }
  }
}

/** Node reads no further than the stated length, so a body's size can be checked before any of it is read. */
function lengthOf({ headers }: IncomingMessage): number {
  if (headers['content-length'] === undefined) throw new RequestDenied(411, 'The request must state its length.');
  return Number(headers['content-length']);
}

function bodyOf(request: IncomingMessage, name: string, limit: number): Promise<Buffer> {
  if (lengthOf(request) > limit) throw tooLarge(name, lengthOf(request), limit);
  return buffer(request);
}
