// The page's end of the bridge.
import { BRIDGE_PATH } from '../bridge-protocol';

export const NO_BRIDGE =
  'The bridge that reaches the network is not running. Start it with `npm start` or `fieldwork serve`, and open this page from the address that it prints.';

export function bridgeUrl(): string {
  return new URL(BRIDGE_PATH, location.href).href.replace(/^http/, 'ws');
}

/** Parses a socket's text message as JSON. Returns undefined for anything else. */
export function parseMessage(data: unknown): unknown {
  try {
    return typeof data === 'string' ? JSON.parse(data) : undefined;
  } catch {
    return undefined;
  }
}
