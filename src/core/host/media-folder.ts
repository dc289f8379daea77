// Serves one folder of media, and nothing outside it, to this server's own page alone.
import { readdir, realpath, stat } from 'node:fs/promises';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { isAbsolute, join, relative, sep } from 'node:path';
import send from 'send';
import { CUT_SHORT_HEADER, isPlainPath, MEDIA_FOLDER_ROUTE } from '../files/media-folder';
import { LIMITS } from '../patch/limits';
import { Refusal } from '../patch/refusal';
import { fileFault } from './files';

/** No file of the folder may be taken for a page or a script, or be embedded by another site. */
const HEADERS = {
  'Content-Security-Policy': "sandbox; default-src 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'Content-Type': 'application/octet-stream',
  'Cache-Control': 'no-cache',
};

/** Without a `folder`, it is `fallback` itself. */
export async function withMediaFolder(folder: string | undefined, fallback: RequestListener): Promise<RequestListener> {
  if (folder === undefined) return fallback;
  const root = await realpath(folder).catch((error: unknown) => Promise.reject(fileFault(folder, error)));
  if (!(await stat(root)).isDirectory()) throw new Refusal(`${folder}: it is not a folder.`);
  return async (request, response) => {
    const [path = ''] = (request.url ?? '').split('?');
    if (!path.startsWith(`/${MEDIA_FOLDER_ROUTE}`)) return fallback(request, response);
    // A browser sets this header itself, and no page can.
    if (request.headers['sec-fetch-site'] !== 'same-origin')
      return void response.writeHead(403).end('The media folder is served to Fieldwork’s own page only.\n');
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    const wanted = path.slice(MEDIA_FOLDER_ROUTE.length + 1);
    if (wanted) return sendFile(root, wanted, request, response);
    const { files, isCutShort } = await listFiles(root);
    if (isCutShort) response.setHeader(CUT_SHORT_HEADER, 'true');
    response.end(JSON.stringify(files));
  };
}

/** Returns the file's true path within the folder, or nothing if it is no file or lies outside. */
async function resolveInside(root: string, path: string): Promise<string | undefined> {
  const real = isPlainPath(path) && (await realpath(join(root, path)).catch(() => undefined));
  const inside = real && relative(root, real);
  const isInside = inside && !isAbsolute(inside) && isPlainPath(inside.replaceAll(sep, '/'));
  return isInside && (await stat(real)).isFile() ? inside : undefined;
}

async function sendFile(
  root: string,
  encoded: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const inside = await (async () => resolveInside(root, decodeURIComponent(encoded)))().catch(() => undefined);
  if (!inside) return void response.writeHead(404).end();
  send(request, inside.split(sep).map(encodeURIComponent).join('/'), { root, cacheControl: false })
    .on('error', ({ status = 500 }: { status?: number }) => {
      if (response.headersSent) return void response.destroy();
      response.removeHeader('Content-Length');
      response.writeHead(status).end();
    })
    .pipe(response);
}

/** A link to a folder is not followed, since it may lead round in a circle. */
async function listFiles(root: string): Promise<{ files: string[]; isCutShort: boolean }> {
  const files: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true }).catch(() => [])) {
      const path = folder + entry.name;
      if (!isPlainPath(entry.name)) continue;
      if (files.length + folders.length > LIMITS.filesTogether) return { files, isCutShort: true };
      if (entry.isDirectory()) folders.push(`${path}/`);
      else if (entry.isFile() || (await resolveInside(root, path))) files.push(path);
    }
  }
  return { files, isCutShort: false };
}
