// Puts what is on screen into the patch.
import { produce } from 'immer';
import { flatten } from '../compile/flatten';
import type { Catalog } from '../node/definition';
import { makeUnique } from '../patch/collapse';
import { disconnect, setParam } from '../patch/edits';
import type { Edit } from '../patch/history';
import { nodeOf, splitAddress, heldBy, type Patch } from '../patch/schema';
import type { Scheduler } from '../runtime/scheduler';
import type { Show } from './show';
import { phasesToStore, storePhases } from './stopped';

/** The patch that opens to the picture of this moment: with its live values, its stopped phases and its tempo. */
export function lookOnScreen(show: Show, catalog: Catalog): Patch {
  const { patch } = show;
  const edits = show.editsToKeepLook(true);
  const withValues = produce(patch, (draft: Patch) => {
    storeLiveValues(draft, show, catalog, show.performed());
    for (const edit of edits) edit(draft);
    if (!patch.tempo?.clock && !show.tempo.leader && show.tempo.bpm.toFixed(2) !== show.storedBpm.toFixed(2))
      draft.tempo = { ...patch.tempo, bpm: Number(show.tempo.bpm.toFixed(2)) };
  });
  const phaseEdits = editsToStorePhases(patch, withValues, show.scheduler, catalog);
  return produce(withValues, (draft: Patch) => {
    for (const edit of phaseEdits) edit(draft);
  });
}

/**
 * Returns the further edit, if any, that makes the show's patch open as it now looks, after an edit has changed it from
 * `before`. Most edits need none.
 */
export function editToKeepLook(before: Patch, show: Show, catalog: Catalog): Edit | undefined {
  const edits = [...editsToStorePhases(before, show.patch, show.scheduler, catalog), ...show.editsToKeepLook(false)];
  if (edits.length === 0) return undefined;
  return (draft) => {
    for (const edit of edits) edit(draft);
  };
}

/** One for the patch and one for each held patch that is loaded, where any of its phases is to be stored. */
function editsToStorePhases(before: Patch, after: Patch, scheduler: Scheduler, catalog: Catalog): Edit[] {
  const phases = phasesToStore(before, after, catalog, scheduler.instancesByIdentity());
  const own: Edit[] = phases.size > 0 ? [(draft) => storePhases(draft, phases)] : [];
  const held = [...(scheduler.nested?.schedulers ?? [])].flatMap(([id, inner]) =>
    editsToStorePhases(heldBy(before, id), heldBy(after, id), inner, catalog).map(
      (edit): Edit =>
        (draft) =>
          edit(heldBy(draft, id)),
    ),
  );
  return [...own, ...held];
}

/**
 * Stores live values in the patch. An instance of a subpatch whose values differ from those of the other instances gets
 * its own copy of the subpatch.
 */
export function storeLiveValues(
  draft: Patch,
  { live, performedBpm }: Show,
  catalog: Catalog,
  addresses: readonly string[],
): void {
  const { patch } = live;
  const { nodes, aliases } = flatten(patch, catalog);
  // The outermost inlet prevails.
  const byDepth = [...aliases.keys()].toSorted((a, b) => b.split('/').length - a.split('/').length);
  const inlets = new Map(byDepth.flatMap((inlet) => (aliases.get(inlet) ?? []).map((fed) => [fed, inlet] as const)));
  const ids = [...new Set([...Object.keys(nodes), ...byDepth.map((inlet) => splitAddress(inlet).node)])];
  const agree = (one: string, other: string): boolean => String(live.value(one)) === String(live.value(other));
  const unshared = new Set<string>();
  const unshare = (id: string): void => {
    for (let slash = id.indexOf('/'); slash >= 0; slash = id.indexOf('/', slash + 1)) {
      const owner = id.slice(0, slash);
      if (!unshared.has(owner)) makeUnique(draft, owner);
      unshared.add(owner);
    }
  };
  const store = (address: string, value: unknown): void => {
    const { node, param } = splitAddress(address);
    const siblings = node.includes('/') ? ids.filter((other) => nodeOf(patch, other) === nodeOf(patch, node)) : [];
    if (!siblings.every((sibling) => agree(`${sibling}.${param}`, address))) unshare(node);
    setParam(draft, node, param, value);
  };
  if (addresses.includes('/bpm') && performedBpm) draft.tempo = { ...draft.tempo, bpm: performedBpm };
  for (const address of addresses.filter((each) => each !== '/bpm')) {
    // A value that is stored inside would be overridden by the one on the inlet that feeds it.
    const inlet = inlets.get(address) ?? address;
    const { node, param } = splitAddress(address);
    const isAlike = (fed: string): boolean => fed === address || (live.differs(fed) && agree(fed, address));
    if (inlet === address || aliases.get(inlet)?.every(isAlike) || nodes[node]?.inputs?.[param]) {
      store(inlet, live.storedForm(address));
    } else {
      // One inlet cannot give two values, so this input is disconnected from it.
      unshare(node);
      disconnect(draft, node, param);
      setParam(draft, node, param, live.storedForm(address));
      store(inlet, live.storedForm(inlet));
    }
  }
}
