// What can be played in the controls view: whatever needs an answer, then cues, presets and parameters.
import type { VNode } from 'preact';
import { readParam } from '../../core/node/params';
import type { Port } from '../../core/node/ports';
import { nodeOf } from '../../core/patch/schema';
import { inOrder } from '../../features/cues/sections';
import { Control } from '../inspector/control';
import { NoticeRow } from '../inspector/node-panel';
import { SurfacePad } from '../../features/cues/ui/pad';
import { retype, turn } from '../inspector/set-parameter';
import { definitionOf } from '../moves/wires';
import { labelOf, nameOf } from '../words';
import type { Workbench } from '../workbench';
import type { Group } from './exposed';

/** A stranger's patch can have any number of either. */
const [MOST_NOTICES, MOST_GROUPS] = [6, 100];

export function Notices({ bench: { session, monitor, catalog } }: { bench: Workbench }): VNode {
  const patch = session.patch.value;
  const rows = [...monitor.notices.value].flatMap(([id, [notice]]) => {
    const [node, role] = [nodeOf(patch, id), definitionOf(patch, catalog, id)?.role];
    if (!notice || !node || role === 'subpatch' || monitor.idle.value.has(id)) return [];
    // The camera's own button is on the picture.
    const asks = notice.action ? role !== 'camera' : notice.menu;
    if (!asks && notice.severity === 'info') return [];
    return <NoticeRow key={id} {...notice} message={`${nameOf(node)}: ${notice.message}`} />;
  });
  return <>{rows.slice(0, MOST_NOTICES)}</>;
}

export function Score({ bench: { session, show, monitor } }: { bench: Workbench }): VNode {
  const patch = session.patch.value;
  const [cues, presets] = [inOrder(patch.cues), inOrder(patch.presets)];
  const number = cues.length > 0 && monitor.now.value >= 0 ? show.cue : 0;
  const name = cues[number - 1]?.[1].name;
  return (
    <>
      {cues.length > 0 && (
        <section aria-label="Cues">
          <div class="buttons">
            <button onClick={() => show.cues.go()}>Go</button>
            <button onClick={() => show.cues.back()}>Back</button>
            <small class="grow">
              {number > 0 ? `Cue ${number} of ${cues.length}` : 'At the top'}
              {name && ` · ${name}`}
            </small>
          </div>
        </section>
      )}
      {presets.length > 0 && (
        <section>
          <h2>Presets</h2>
          <div class="buttons">
            {presets.map(([id, preset]) => (
              <button key={id} onClick={() => show.recall(id)}>
                <span class="grow">{preset.name || 'Untitled'}</span>
              </button>
            ))}
          </div>
        </section>
      )}
    </>
  );
}

export function Parameters({ bench, groups }: { bench: Workbench; groups: readonly Group[] }): VNode {
  return (
    <>
      {groups.slice(0, MOST_GROUPS).map(({ id, title, definition: { role }, ports }) => (
        <section key={id}>
          <h2>{title}</h2>
          {(role === 'metasurface' || role === 'terrain') && <SurfacePad inspecting={bench} id={id} />}
          {ports.map(([name, port]) => (
            <Row key={name} bench={bench} id={id} title={title} name={name} port={port} />
          ))}
        </section>
      ))}
      {groups.length > MOST_GROUPS && (
        <small>The graph has {groups.length - MOST_GROUPS} more nodes with controls.</small>
      )}
    </>
  );
}

function Row(props: { bench: Workbench; id: string; title: string; name: string; port: Port }): VNode {
  const { bench, id, title, name, port } = props;
  const { session, show, monitor, files } = bench;
  const [patch, address, label] = [session.patch.value, `${id}.${name}`, labelOf(name, port)];
  const stored = readParam(port, nodeOf(patch, id)?.params?.[name]).value;
  const live = monitor.now.value >= 0 && show.live.holder(address) ? show.live.value(address) : undefined;
  const value = typeof live === 'number' ? Number(live.toFixed(3)) : (live ?? stored);
  const press = (): void => {
    if (port.kind === 'event') show.press(address, 1);
    else if (port.kind === 'asset') files.chooseAsset(id, name, port);
    else files.chooseTable(id, name);
  };
  return (
    <div class="parameter" title={port.doc} role="group" aria-label={`${title}, ${label}`}>
      <span class="grow">{label}</span>
      <div class="control">
        <Control
          label={label}
          port={port}
          address={address}
          value={port.kind === 'asset' ? (patch.assets?.[String(value)]?.name ?? '') : value}
          change={(next, gesture) => turn(bench, id, name, next, gesture)}
          retype={(...typing) => retype(bench, id, name, ...typing)}
          press={press}
        />
      </div>
    </div>
  );
}
