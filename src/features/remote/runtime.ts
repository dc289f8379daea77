// The remote, in a page that runs a patch. Its code is fetched only where the server has one.
import { isLoopback } from '../../core/browser/offline';
import { attempt } from '../../core/storage/stores';
import type { RemoteParts } from './browser/page-end';

export async function connectRemote(parts: RemoteParts): Promise<() => void> {
  return (await import('./browser/page-end')).servePhones(parts);
}

/** The static `remote.json` says false, and a server with a remote overrides it. */
export async function hasRemote(): Promise<boolean> {
  return isLoopback(location) && (await attempt(async () => (await fetch('remote.json')).json())) === true;
}
