// Every file under nodes/, by type. A file's path is its type, so adding a node is adding a file.
import type { Catalog, Definition } from '../core/node/definition';

const files = import.meta.glob<Definition>('../../nodes/*/*.ts', { eager: true, import: 'default' });

export const catalog: Catalog = new Map(
  Object.entries(files).map(([path, definition]) => [path.slice('../../nodes/'.length, -'.ts'.length), definition]),
);
