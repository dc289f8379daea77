// What a room's server and its pages say to each other, besides Yjs.

/** Every request under this path is a POST, since only then does a browser say which origin it comes from. */
export const ROOM_PATH = 'room/';
/**
 * A page can set no header on a socket but its protocols, so the key is sent as a second protocol. The version number
 * keeps out a page of an earlier build, which would misread the documents and write over what it cannot see.
 */
export const SOCKET_PROTOCOL = 'fieldwork-room-3';
/** The close code for a socket whose message was refused. The close reason is shown to the user. */
export const REFUSED = 1008;
/** The shelf's socket carries an empty message this often, since a page cannot see a ping. */
export const HEARTBEAT_MILLISECONDS = 15_000;

export interface ShelfEntry {
  id: string;
  title: string;
  author: string;
  /** The entry of which it is a remix. */
  parent?: string;
  /** The hash of the patch as it was last saved. */
  hash?: string;
  putAt: number;
  savedAt: number;
  /** When its picture last changed, if it has one. */
  picturedAt?: number;
  locked: boolean;
}

export interface Invitation {
  link: string;
  /** The SHA-256 of a certificate that the room made itself, and that browsers will warn of. */
  fingerprint?: string;
}

export interface ShelfState {
  /** Oldest first, each with the number of pages that have it open. */
  entries: (ShelfEntry & { people: number })[];
  projected?: string;
  /** The last entry to be taken off the shelf since the room started. It can be put back. */
  removed?: Pick<ShelfEntry, 'id' | 'title'>;
  /** Edits are not reaching the leader's disk. */
  failing: boolean;
  invitation: Invitation;
}

/** Where a device can fetch the room's certificate, to trust it. */
export const CERTIFICATE_PATH = '/fieldwork-room.crt';
