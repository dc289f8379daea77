// The inspector's panel for the selected node, built from the node's header.
import { useComputed } from '@preact/signals';
import { ChevronLeft, CircleQuestionMark, LogOut, X } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Notice } from '../../core/node/devices';
import { titleOf } from '../../core/node/names';
import { quote, valuesOf } from '../../core/node/params';
import { hasPicturePreview } from '../../core/node/values';
import { applies, isShown } from '../../core/node/wiring';
import { setParam } from '../../core/patch/edits';
import type { PatchNode } from '../../core/patch/schema';
import { isInSubpatch } from '../../core/patch/subpatches';
import type { Commands } from '../commands';
import { useNodeParts } from '../feature';
import { definitionOf } from '../moves/wires';
import { sayFailure } from '../overlays';
import { IconButton, SeverityIcon, SocketMark } from '../panels/parts';
import { labelOf } from '../words';
import { whyIdle } from './idle';
import { InputRow, LiveReadout, type InputRowParts } from './input-row';
import { SelectionButtons } from './selection-buttons';
import { TextBox } from './text-box';

interface Props extends InputRowParts {
  commands: Commands;
  id: string;
  node: PatchNode;
}

/** A damaged file can give a node any number of faults and of inputs that it does not have. */
const MAX_ROWS = 100;

export function NodePanel({ commands, id, node, ...rows }: Props): VNode {
  const { session, monitor, nesting } = rows;
  const { catalog, show } = session;
  const parts = useNodeParts()(node.type);
  const definition = definitionOf(session.patch.value, catalog, id);
  const ports = definition?.inputs ?? {};
  const values = definition ? valuesOf(node, definition) : {};
  const applicable = Object.keys(ports).filter(
    (name) => (applies(ports[name] ?? {}, values) && isShown(node, ports[name])) || node.inputs?.[name],
  );
  const inputs = [...new Set([...applicable, ...Object.keys(node.inputs ?? {})])];
  const liveValues = useComputed(() => monitor.now.value >= 0 && show.liveValuesOf(id)).value;
  const currentValues = { ...values, ...liveValues };
  const unknownParams = Object.entries(node.params ?? {}).filter(([name]) => !ports[name]);
  const inSubpatch = isInSubpatch(session.patch.value, session.scope.value);
  const listedOutputs = Object.entries(definition?.outputs ?? {}).filter(
    ([, output]) =>
      (inSubpatch || (!hasPicturePreview(output.kind) && output.kind !== 'event')) &&
      output.kind !== 'any' &&
      applies(output, values) &&
      isShown(node, output),
  );
  return (
    <>
      <header>
        <IconButton icon={ChevronLeft} command={{ label: 'All nodes', run: () => session.select([]) }} />
        <TextBox
          name="title grow"
          label="Label"
          placeholder={titleOf(node.type)}
          value={node.label ?? ''}
          change={(label, gesture) => nesting.label(id, label, gesture)}
        />
        <small title={`Its id, as in --set ${id}.parameter=value`}>{id}</small>
        <IconButton icon={CircleQuestionMark} command={commands.help} />
        <SelectionButtons commands={commands} />
      </header>
      <div class="body">
        {definition?.doc && <p class="doc">{definition.doc}</p>}
        {definition?.holds === 'patch' && <button onClick={() => nesting.enter(id)}>Enter</button>}
        {definition?.isSubpatch && (
          <div class="nodes">
            <button onClick={() => nesting.enter(id)}>Enter</button>
            <button onClick={() => void nesting.saveToLibrary(id).catch(sayFailure)}>Save to the library</button>
            {nesting.instanceCount(id) > 1 && <small>Used {nesting.instanceCount(id)} times</small>}
          </div>
        )}
        {node.bypass && (
          <NoticeRow
            severity="info"
            message="It is bypassed."
            action={{ label: 'Bring it back', run: commands.bypass.run }}
          />
        )}
        {node.params?.reading === 'legacy' && (
          <NoticeRow
            severity="info"
            message="It keeps the look that it had in an earlier Fieldwork, which read such files less well."
            action={{
              label: 'Read it anew',
              run: () => session.edit((patch) => setParam(patch, id, 'reading', undefined)),
            }}
          />
        )}
        {monitor.notices.value
          .get(id)
          ?.filter(({ severity }) => severity !== 'info' || !parts.some(({ replacesInfo }) => replacesInfo))
          .filter(({ at }) => !at || definition?.isSubpatch || !inputs.includes(at.input))
          .slice(0, MAX_ROWS)
          .map((notice) => (
            <NoticeRow {...notice} />
          ))}
        {parts.map(({ Part }) => (
          <Part id={id} />
        ))}
        {inputs.slice(0, MAX_ROWS).map((name) => (
          <InputRow
            key={name}
            {...rows}
            id={id}
            node={node}
            name={name}
            port={ports[name]}
            idleReason={definition && whyIdle(node, definition, name, currentValues)}
          />
        ))}
        {unknownParams.slice(0, MAX_ROWS).map(([name, stored]) => (
          <div class="input" key={name}>
            <span />
            <span class="name">{name}</span>
            <small class="grow">{quote(stored)}</small>
            <IconButton
              icon={X}
              command={{
                label: `Remove ${name}`,
                run: () => session.edit((patch) => setParam(patch, id, name, undefined)),
              }}
            />
          </div>
        ))}
        {listedOutputs.length > 0 && (
          <h3>{monitor.idle.value.has(id) ? 'Gives, once it is wired towards an output' : 'Gives'}</h3>
        )}
        {listedOutputs.map(([name, { kind, doc }]) => (
          <div class="input" key={name}>
            <SocketMark kind={kind} filled />
            <span class="name" title={doc}>
              {labelOf(name, definition?.outputs[name])}
            </span>
            <LiveReadout monitor={monitor} node={id} side="results" name={name} />
            {inSubpatch && (
              <IconButton
                icon={LogOut}
                command={{
                  label: `Make ${titleOf(name)} an output of the subpatch`,
                  run: () => nesting.expose({ side: 'output', node: id, name }),
                }}
              />
            )}
          </div>
        ))}
      </div>
    </>
  );
}

export function NoticeRow({ severity, message, action, menu }: Notice): VNode {
  return (
    <div class={`notice ${severity}`} role="status">
      <SeverityIcon severity={severity} />
      <span>{message}</span>
      {action && <button onClick={() => action.run()}>{action.label}</button>}
      {menu && (
        <select
          aria-label={menu.label}
          value={menu.chosen}
          onChange={(event) => menu.choose(event.currentTarget.value)}
        >
          {menu.options.map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}
