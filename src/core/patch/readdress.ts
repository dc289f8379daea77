// Keeps presets, cues and mappings with nodes that move.
import { copy } from './copy';
import { freshId } from './edits';
import { LIMITS } from './limits';
import { nodesAt, type Nodes, type Patch } from './schema';

/**
 * `change` is asked about each step of an address that names a node of `graph`, with what follows it. It gives all that
 * the address has become from there on, or nothing if it stays.
 */
export function readdress(patch: Patch, graph: Nodes, change: (id: string, rest: string) => string[]): void {
  rewrite(patch, (address) => {
    for (let scope = ''; ;) {
      const [, id = '', rest = ''] = /^([^./]*)(.*)$/s.exec(address.slice(scope.length)) ?? [];
      const next = nodesAt(patch, scope) === graph ? change(id, rest) : [];
      if (next.length > 0 || !id || !rest.startsWith('/')) return next.map((ending) => scope + ending);
      scope += `${id}/`;
    }
  });
}

/** For nodes that have new ids, which may lie in another scope. */
export function followNodes(patch: Patch, moved: ReadonlyMap<string, string>): void {
  rewrite(patch, (address) =>
    [...moved].flatMap(([from, to]) =>
      address.startsWith(from) && /^([./]|$)/.test(address.slice(from.length)) ? to + address.slice(from.length) : [],
    ),
  );
}

function rewrite(patch: Patch, moved: (address: string) => string[]): void {
  const first = (address: string): string => moved(address)[0] ?? address;
  const rekey = (section: Record<string, unknown> = {}): void => {
    for (const key of Object.keys(section)) {
      const [now, value] = [moved(key), section[key]];
      if (now.length > 0) delete section[key];
      for (const address of now) section[address] = copy(value);
    }
  };
  for (const { values, places } of Object.values(patch.presets ?? {})) [values, places].forEach(rekey);
  for (const cue of Object.values(patch.cues ?? {})) {
    if (cue.glide) cue.glide.node = first(cue.glide.node);
    if (cue.fire) cue.fire = first(cue.fire);
  }
  if (patch.cueList?.clock) patch.cueList.clock = first(patch.cueList.clock);
  const { mappings = {} } = patch;
  for (const mapping of Object.values(mappings)) {
    const [target = mapping.target, ...others] = moved(mapping.target);
    mapping.target = target;
    for (const other of others.slice(0, LIMITS.mappings - Object.keys(mappings).length))
      mappings[freshId('mapping', (id) => id in mappings)] = { ...copy(mapping), target: other };
  }
}
