// The menu behind an input's socket, which can do by keyboard all that dragging a wire does.
import { nameOf } from '../../core/node/names';
import { perBeat, socketKind } from '../../core/node/wiring';
import { setDepth, setListed } from '../../core/patch/edits';
import { localId, nodeOf, nodesAt, scopeOf, type PatchNode } from '../../core/patch/schema';
import { isInSubpatch } from '../../core/patch/subpatches';
import type { Adding } from '../moves/adding';
import type { Nesting } from '../moves/nesting';
import type { Patching } from '../moves/patching';
import { fittingOutputs, portAt, type WireEnd } from '../moves/wires';
import type { MenuItem, MenuSection } from '../overlays';
import type { Session } from '../session';
import { labelOf } from '../words';

export interface SocketMenuParts {
  session: Session;
  patching: Patching;
  adding: Adding;
  nesting: Nesting;
}

/** The menu offers this many outputs to wire from, nearest on the canvas first. */
const MAX_SOURCES = 60;

export function socketMenu({ session, patching, adding, nesting }: SocketMenuParts, end: WireEnd): MenuSection[] {
  const patch = session.patch.value;
  const node = nodeOf(patch, end.node);
  const port = portAt(patch, session.catalog, end);
  if (!node || !port) return [];
  const wire = node.inputs?.[end.name];
  const exposed = node.exposed?.includes(end.name) ?? false;
  const addsToValue = node.depths?.[end.name] !== undefined;

  const scope = scopeOf(end.node);
  const wirable = socketKind(port) !== undefined;
  const items: MenuItem[] = wirable ? [{ label: 'Wire from a new node…', run: () => adding.before(end) }] : [];
  if (isInSubpatch(patch, scope) && !wire)
    items.push({ label: 'Make it an input of the subpatch', run: () => nesting.expose(end) });
  if (wire && 'slider' in port) {
    const depth = addsToValue ? undefined : Number(((port.slider[1] - port.slider[0]) / 4).toPrecision(2));
    const run = (): void => session.edit((draft) => setDepth(draft, end.node, end.name, depth));
    items.push({ label: 'Add the wire to the value', checked: addsToValue, run });
  }
  if (!['any', 'points', 'rule', 'layout', 'scene'].includes(port.kind)) {
    const run = (): void => session.edit((draft) => setListed(draft, end.node, 'exposed', end.name, !exposed));
    items.push({ label: 'Expose it', hint: 'on the node and in Controls', checked: exposed, run });
  }
  if (perBeat(port, 1)) {
    const inBeats = node.beats?.includes(end.name) ?? false;
    const run = (): void => session.edit((draft) => setListed(draft, end.node, 'beats', end.name, !inBeats));
    items.push({ label: 'Count it in beats', checked: inBeats, run });
  }
  if (wire) items.push({ label: 'Disconnect', run: () => patching.unwire(end) });

  const distance = ({ at: [x, y] = [0, 0] }: PatchNode): number =>
    Math.hypot(x - (node.at?.[0] ?? 0), y - (node.at?.[1] ?? 0));
  const sources = Object.entries(nodesAt(patch, scope))
    .filter(([id]) => id !== localId(end.node))
    .toSorted(([, a], [, b]) => distance(a) - distance(b))
    .flatMap(([id, source]) => {
      const definition = patching.definitionFor(source);
      return (definition ? fittingOutputs(port, definition) : []).map(({ name }) => ({
        label: nameOf(source),
        hint: name === 'out' ? undefined : labelOf(name, definition?.outputs[name]).toLowerCase(),
        socket: definition?.outputs[name]?.kind,
        checked: wire === `${id}.${name}`,
        run: () => patching.join({ side: 'output', node: scope + id, name }, end),
      }));
    });
  return [{ items }, { title: 'Wire from', items: sources.slice(0, MAX_SOURCES) }];
}
