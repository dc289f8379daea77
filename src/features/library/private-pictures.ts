// Tells which thumbnails may show a camera or a captured screen. Those stay in this browser.
import type { Catalog } from '../../core/node/definition';
import type { Patch } from '../../core/patch/schema';
import { graphsOf } from '../../core/patch/subpatches';

/** The mark is in the picture's type, so that it goes with every copy, and outlasts the node that caused it. */
const PRIVATE_TYPE = 'image/jpeg;private=true';

export function hasPrivateNode(patch: Patch, catalog: Catalog): boolean {
  return graphsOf(patch).some((nodes) => Object.values(nodes).some(({ type }) => catalog.get(type)?.isPrivate));
}

export function markedPrivate(picture: Blob): Blob {
  return picture.slice(0, picture.size, PRIVATE_TYPE);
}

export function isMarkedPrivate({ type }: Blob): boolean {
  return type === PRIVATE_TYPE;
}
