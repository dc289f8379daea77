// The identity by which sACN receivers tell one source from another.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { homedir, hostname } from 'node:os';
import type { Stream } from '../stream';

/** Tells apart machines that have the same host name. Empty except on Linux. */
function machineId(): string {
  try {
    return readFileSync('/etc/machine-id', 'utf8');
  } catch {
    return '';
  }
}

/**
 * A name-based UUID that is the same whenever this command sends this stream. A receiver keeps one priority for each
 * CID, so no two streams may share a CID. This machine's addresses are left out, since they change with the cabling.
 */
export function deriveCid({ host, port, universe, priority }: Stream): Uint8Array {
  const facts = [
    machineId(),
    hostname(),
    homedir(),
    import.meta.dirname,
    process.argv.slice(2),
    host,
    port,
    universe,
    priority,
  ];
  const cid = createHash('sha256')
    .update(JSON.stringify(['fieldwork', ...facts]))
    .digest()
    .subarray(0, 16);
  // Version 8, and the standard variant.
  cid.writeUInt8((cid.readUInt8(6) & 0x0f) | 0x80, 6);
  cid.writeUInt8((cid.readUInt8(8) & 0x3f) | 0x80, 8);
  return cid;
}
