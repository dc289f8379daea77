// The key and the certificate of a room or a remote. Both are kept, so that links and browsers' exceptions outlast a restart.
import { X509Certificate, createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { isIP } from 'node:net';
import { createSecureContext } from 'node:tls';
import { Refusal, messageOf } from '../../patch/refusal';
import { openFile } from '../files';
import type { Folder } from './folder';

export interface Certificate {
  cert: string;
  key: string;
  /** Set only for a self-signed certificate that was made here. */
  fingerprint?: string;
}

const CERTIFICATE_FILE = 'certificate.pem';
const KEY_BYTES = 18;
const DAY_MILLISECONDS = 86_400_000;
/** Apple's systems refuse a certificate that lasts much longer. */
const CERTIFICATE_DAYS = 365;

export async function loadOrCreateKey(folder: Folder, name: string): Promise<string> {
  const stored = folder.read(name)?.toString().trim() ?? '';
  if (/^[\w-]{24,}$/.test(stored)) return stored;
  const key = randomBytes(KEY_BYTES).toString('base64url');
  await folder.write(name, `${key}\n`);
  return key;
}

/** Compares in constant time. */
export function isKey(offered: string, key: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(offered), digest(key));
}

export async function readCertificate(certPath: string, keyPath: string): Promise<Certificate> {
  const cert = await (await openFile(certPath)).text();
  const key = await (await openFile(keyPath)).text();
  try {
    if (!cert || !key) throw new Error('a file is empty');
    createSecureContext({ cert, key });
  } catch (error) {
    throw new Refusal(`${certPath} and ${keyPath} are not a certificate and its key, as PEM: ${messageOf(error)}.`);
  }
  return { cert, key };
}

/** One file holds the certificate and its private key. It is replaced when the address changes or it expires. */
export async function loadOrCreateCertificate(folder: Folder, host: string): Promise<Certificate> {
  let pem = folder.read(CERTIFICATE_FILE)?.toString() ?? '';
  if (!isUsableFor(pem, host)) {
    const { generate } = await import('selfsigned');
    const generated = await generate([{ name: 'commonName', value: 'Fieldwork' }], {
      keyType: 'ec',
      algorithm: 'sha256',
      notBeforeDate: new Date(Date.now() - DAY_MILLISECONDS),
      notAfterDate: new Date(Date.now() + CERTIFICATE_DAYS * DAY_MILLISECONDS),
      extensions: [
        { name: 'basicConstraints', cA: false },
        { name: 'keyUsage', digitalSignature: true },
        { name: 'extKeyUsage', serverAuth: true },
        { name: 'subjectAltName', altNames: [isIP(host) ? { type: 7, ip: host } : { type: 2, value: host }] },
      ],
    });
    await folder.write(CERTIFICATE_FILE, (pem = `${generated.cert}\n${generated.private}\n`));
  }
  return { cert: pem, key: pem, fingerprint: new X509Certificate(pem).fingerprint256 };
}

/** Whether a browser would find that address or name in the certificate. */
export function coversHost(cert: string, host: string): boolean {
  const certificate = new X509Certificate(cert);
  return (isIP(host) ? certificate.checkIP(host) : certificate.checkHost(host)) !== undefined;
}

function isUsableFor(pem: string, host: string): boolean {
  try {
    createSecureContext({ cert: pem, key: pem });
    return coversHost(pem, host) && Date.parse(new X509Certificate(pem).validTo) > Date.now() + DAY_MILLISECONDS;
  } catch {
    return false;
  }
}
