// The panel of the controls view: notices that need attention, and the exposed parameters.
import type { VNode } from 'preact';
import { nameOf } from '../../core/node/names';
import { readParam } from '../../core/node/params';
import type { Port } from '../../core/node/ports';
import { nodeOf, subpatchOf } from '../../core/patch/schema';
import type { ExposedGroup } from '../../core/show/exposed';
import { withShownUnit } from '../../core/show/shown-unit';
import { useNodeParts } from '../feature';
import type { Files } from '../files';
import { Control } from '../inspector/control';
import { NoticeRow } from '../inspector/node-panel';
import { mergeTypedText, setParameter } from '../inspector/set-parameter';
import type { Monitor } from '../monitor';
import type { Session } from '../session';
import { labelOf } from '../words';

/** A stranger's patch can have any number of notices, so the list is capped. */
const MAX_NOTICES = 6;
/** Likewise for nodes with exposed parameters. */
const MAX_GROUPS = 100;

interface Parts {
  session: Session;
  monitor: Monitor;
  files: Files;
}

export function Notices({ session, monitor }: Omit<Parts, 'files'>): VNode {
  const patch = session.patch.value;
  const rows = [...monitor.notices.value].flatMap(([id, [notice]]) => {
    const node = nodeOf(patch, id);
    if (!notice || !node || subpatchOf(patch, node) || monitor.idle.value.has(id)) return [];
    // A notice with a chip already has its button on the picture.
    const needsAnswer = notice.action ? !notice.chip : notice.menu;
    if (!needsAnswer && notice.severity === 'info') return [];
    return <NoticeRow key={id} {...notice} message={`${nameOf(node)}: ${notice.message}`} />;
  });
  return <>{rows.slice(0, MAX_NOTICES)}</>;
}

export function Parameters({ groups, ...parts }: Parts & { groups: readonly ExposedGroup[] }): VNode {
  const partsFor = useNodeParts();
  return (
    <>
      {groups.slice(0, MAX_GROUPS).map(({ id, title, ports }) => (
        <section key={id}>
          <h2>{title}</h2>
          {partsFor(nodeOf(parts.session.patch.value, id)?.type).map(
            ({ Part, inControls }) => inControls && <Part id={id} />,
          )}
          {ports.map(([name, port]) => (
            <Row key={name} {...parts} id={id} title={title} name={name} port={port} />
          ))}
        </section>
      ))}
      {groups.length > MAX_GROUPS && (
        <small>The graph has {groups.length - MAX_GROUPS} more nodes with controls.</small>
      )}
    </>
  );
}

function Row({
  session,
  monitor,
  files,
  id,
  title,
  name,
  port,
}: Parts & { id: string; title: string; name: string; port: Port }): VNode {
  const { show } = session;
  const patch = session.patch.value;
  const address = `${id}.${name}`;
  const label = labelOf(name, port);
  const stored = readParam(port, nodeOf(patch, id)?.params?.[name]).value;
  const live = monitor.now.value >= 0 && show.live.holder(address) ? show.live.value(address) : undefined;
  const value = typeof live === 'number' ? Number(live.toFixed(3)) : (live ?? stored);
  const press = (): void => {
    if (port.kind === 'event') show.press(address, 1);
    else if (port.kind === 'asset') files.chooseAsset(id, name, port);
  };
  return (
    <div class="parameter" title={port.doc} role="group" aria-label={`${title}, ${label}`}>
      <span class="grow">{label}</span>
      <div class="control">
        <Control
          label={label}
          port={withShownUnit(port, nodeOf(patch, id), name)}
          address={address}
          value={port.kind === 'asset' ? (patch.assets?.[String(value)]?.name ?? '') : value}
          change={(next, gesture) => setParameter(session, id, name, next, gesture)}
          retype={(...typing) => mergeTypedText(session, id, name, ...typing)}
          press={press}
        />
      </div>
    </div>
  );
}
