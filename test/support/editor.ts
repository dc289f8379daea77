// The editor's real session and moves, over the rig and a browser's storage in memory.
import 'fake-indexeddb/auto';
import { vi } from 'vitest';
import { format } from '../../src/apps/format';
import { newId } from '../../src/core/storage/stores';
import { setParameter } from '../../src/editor/inspector/set-parameter';
import { Nesting } from '../../src/editor/moves/nesting';
import { Patching } from '../../src/editor/moves/patching';
import { Session } from '../../src/editor/session';
import { patchOf, rig } from './rig';

function storage() {
  const items = Object.create({
    getItem: (key) => (Object.hasOwn(items, key) ? items[key] : null),
    setItem: (key, value) => (items[key] = value),
    removeItem: (key) => delete items[key],
  });
  return items;
}

vi.stubGlobal('navigator', {});
vi.stubGlobal('localStorage', storage());
vi.stubGlobal('sessionStorage', storage());

export function editorOf(nodes, sections = {}, id = newId()) {
  const running = rig({}, { store: (values) => session.store(values) });
  const { show, catalog } = running;
  const session = new Session(show, catalog, format);
  session.open(patchOf(nodes, sections), { bookmark: { id }, borrowed: false });
  const patching = new Patching(session, catalog);
  const nesting = new Nesting(session, catalog);
  return {
    ...running,
    session,
    patching,
    nesting,
    turn: (node, name, value) => setParameter(session, node, name, value),
    /** Returns the id of the subpatch's node. */
    collapse: (...ids) => (session.select(ids), nesting.collapse(), session.selection.value[0]),
    /** Another editor, on the patch as it would be stored or sent. */
    reopen: (patch = session.patch.value, as = undefined) => {
      const { nodes: same, ...rest } = JSON.parse(JSON.stringify(patch));
      return editorOf(same, rest, as);
    },
  };
}
