// What a page and the bridge agree on. The bridge is the part of the local server through which a page reaches UDP and
// TCP.

/**
 * The path of the bridge's WebSocket, relative to the page. The first message on each socket is JSON, and says what
 * that socket is for.
 */
export const BRIDGE_PATH = 'bridge';
export const MOST_MESSAGE_BYTES = 4_000_000;
/** How long to wait after a failure before connecting again. */
export const RETRY_MILLISECONDS = 1000;
/** What a page sends on an output's socket, to get that output from another browser or from `play`. */
export const TAKE_OVER = 'take over';
