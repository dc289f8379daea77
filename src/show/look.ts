// Puts what is on screen into the patch.
import { produce } from 'immer';
import { flatten } from '../compile/flatten';
import type { Catalog } from '../node/definition';
import { makeUnique } from '../patch/collapse';
import { setParam } from '../patch/edits';
import type { Edit } from '../patch/history';
import { nodeOf, type Patch } from '../patch/schema';
import { splitAddress } from '../patch/score';
import type { Show } from './show';
import { phasesToStore, storePhases } from './stopped';

/** The patch that opens to the picture of this moment: with its live values, its stopped phases and its tempo. */
export function lookOnScreen(show: Show, catalog: Catalog): Patch {
  const { patch, live } = show;
  const offSurface = show.offSurface();
  // A metasurface lays its own values again as the patch opens.
  const performed = live.changed().filter((address) => live.holder(address)?.kind !== 'metasurface');
  const valued = produce(patch, (draft: Patch) => {
    storeLiveValues(draft, show, catalog, performed);
    if (offSurface) setOffSurface(draft, offSurface);
    if (!patch.tempo?.clock && show.tempo.bpm.toFixed(2) !== show.storedBpm.toFixed(2))
      draft.tempo = { ...patch.tempo, bpm: Number(show.tempo.bpm.toFixed(2)) };
  });
  return produce(valued, (draft: Patch) => storePhases(draft, phasesToStore(patch, valued, catalog, show.instances())));
}

/**
 * What has to follow the edit that made the show's patch of `before`, for that patch to open as it now looks.
 * Most edits need nothing.
 */
export function editToKeepLook(before: Patch, show: Show, catalog: Catalog): Edit | undefined {
  const { patch, live } = show;
  const phases = phasesToStore(before, patch, catalog, show.instances());
  const offSurface = show.offSurface()?.filter((address) => !live.differs(address)) ?? patch.offSurface ?? [];
  if (phases.size === 0 && String(offSurface) === String(patch.offSurface ?? [])) return undefined;
  return (draft) => {
    storePhases(draft, phases);
    setOffSurface(draft, offSurface);
  };
}

/** A use of a subpatch that shows other values than its other uses gets a copy of its own. */
export function storeLiveValues(draft: Patch, { live }: Show, catalog: Catalog, addresses: readonly string[]): void {
  const { patch } = live;
  const { nodes, aliases } = flatten(patch, catalog);
  const inlets = new Map([...aliases].flatMap(([inlet, fed]) => (fed.length === 1 ? [[fed[0], inlet] as const] : [])));
  const isAlone = (id: string, param: string): boolean =>
    !id.includes('/') ||
    Object.keys(nodes)
      .filter((other) => nodeOf(patch, other) === nodeOf(patch, id))
      .every((other) => String(live.value(`${other}.${param}`)) === String(live.value(`${id}.${param}`)));
  const separated = new Set<string>();
  for (const address of addresses) {
    // A value that is stored inside would be overridden by the one on the inlet that feeds it.
    const { node, param } = splitAddress(inlets.get(address) ?? address);
    const steps = isAlone(node, param) ? [] : node.split('/');
    for (let depth = 1; depth < steps.length; depth++) {
      const owner = steps.slice(0, depth).join('/');
      if (!separated.has(owner)) makeUnique(draft, owner);
      separated.add(owner);
    }
    setParam(draft, node, param, live.written(address));
  }
}

function setOffSurface(patch: Patch, addresses: string[]): void {
  if (addresses.length === 0) delete patch.offSurface;
  else if (String(addresses) !== String(patch.offSurface)) patch.offSurface = addresses;
}
