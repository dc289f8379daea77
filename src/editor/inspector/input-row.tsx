// One input of the selected node: its socket, its name, and its control or its wire.
import { RotateCcw, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { spaced, nameOf } from '../../core/node/names';
import { readParam } from '../../core/node/params';
import type { Port } from '../../core/node/ports';
import { hasPicturePreview } from '../../core/node/values';
import { socketKind } from '../../core/node/wiring';
import { setDepth } from '../../core/patch/edits';
import type { Gesture } from '../../core/patch/history';
import { nodeOf, type PatchNode } from '../../core/patch/schema';
import { withShownUnit } from '../../core/show/shown-unit';
import { EditorFeatures } from '../feature';
import type { Files } from '../files';
import type { Monitor } from '../monitor';
import { kindAt, sourceOf, type WireEnd } from '../moves/wires';
import { positionBelow, showMenu } from '../overlays';
import { IconButton, SocketMark } from '../panels/parts';
import { formatValue, labelOf } from '../words';
import { Control } from './control';
import { mergeTypedText, setParameter } from './set-parameter';
import { Slider } from './slider';
import { socketMenu, type SocketMenuParts } from './socket-menu';

export interface InputRowParts extends SocketMenuParts {
  monitor: Monitor;
  files: Files;
}

interface Props extends InputRowParts {
  id: string;
  node: PatchNode;
  name: string;
  /** Absent for a wire to an input that the node does not have. */
  port: Port | undefined;
  /** Why the input has no effect at present, if it has none. */
  idleReason: string | undefined;
}

export function InputRow({ id, node, name, port, idleReason, monitor, files, ...moves }: Props): VNode {
  const { session, patching } = moves;
  const { show, catalog } = session;
  const end: WireEnd = { side: 'input', node: id, name };
  const label = labelOf(name, port);
  const depth = node.depths?.[name];
  const stored = node.params?.[name];
  const kind = port && socketKind(port);
  const isClock = port?.kind === 'number' && port.clock;

  const address = `${id}.${name}`;
  const features = useContext(EditorFeatures);
  const showWiring = (event: Event): void => {
    const [own, ...others] = socketMenu(moves, end);
    const more = features.flatMap(({ inputMenu }) => inputMenu?.(address) ?? []);
    showMenu(positionBelow(event), { items: [...(own?.items ?? []), ...more] }, ...others);
  };
  const change = (value: unknown, gesture?: Gesture): void => setParameter(session, id, name, value, gesture);
  const press = (): void => {
    if (port?.kind === 'asset') files.chooseAsset(id, name, port);
    else show.press(address, 1);
  };
  const holder = monitor.now.value >= 0 && show.live.port(address) ? show.live.holder(address) : undefined;
  const value = holder ? show.live.value(address) : port && readParam(port, stored).value;
  const displayedPort = port && withShownUnit(port, node, name);
  const shown =
    port?.kind === 'asset' && value ? (session.patch.value.assets?.[value as string]?.name ?? 'Missing file') : value;
  const from = sourceOf(session.patch.value, end);
  const sourceKind = from && kindAt(session.patch.value, catalog, from);
  const source = from && nodeOf(session.patch.value, from.node);

  return (
    <div class={idleReason ? 'input idle' : 'input'} data-input={name}>
      {port ? (
        <button
          class={`quiet icon plug ${from || port?.socket || node.exposed?.includes(name) ? '' : 'unused'}`}
          aria-label={`Wiring of ${label}`}
          aria-haspopup="menu"
          title="Wire it, expose it, or give it a track"
          onClick={showWiring}
        >
          <SocketMark kind={kind ?? 'any'} filled={from !== undefined} />
        </button>
      ) : (
        <span />
      )}
      <span class="name" title={port?.doc}>
        {label}
      </span>
      <div class="controls">
        {port && shown !== undefined && !isClock && (!from || depth !== undefined || port.kind === 'event') && (
          <div class="control">
            <Control
              label={label}
              port={displayedPort ?? port}
              address={address}
              value={shown}
              change={change}
              retype={(...typing) => mergeTypedText(session, id, name, ...typing)}
              press={press}
              fault={monitor.notices.value.get(id)?.find(({ at }) => at?.input === name)}
              locked={session.locked.value}
            />
            {holder?.isTrack && (
              <small class="held" title="Its track sets this value.">
                {holder.name}
              </small>
            )}
            {holder && !holder.isTrack && (
              <button
                class="chip"
                aria-label={`Release ${label} from ${holder.name}`}
                title="It holds this value. Release it, to return to its track or to the stored value."
                onClick={() => show.release(address)}
              >
                {holder.name} <X size={11} />
              </button>
            )}
          </div>
        )}
        {(from || isClock) && (
          <div class="control">
            <div class="wire">
              <span class="grow">
                {from
                  ? `${source ? nameOf(source) : from.node}${from.name === 'out' ? '' : `, ${spaced(from.name)}`}`
                  : 'The clock'}
              </span>
              {kind !== 'event' && !hasPicturePreview(sourceKind) && (
                <LiveReadout
                  monitor={monitor}
                  node={from?.node ?? id}
                  side={from ? 'results' : 'inputs'}
                  name={from?.name ?? name}
                />
              )}
              {from && (
                <IconButton icon={X} command={{ label: `Disconnect ${label}`, run: () => patching.unwire(end) }} />
              )}
            </div>
            {from && depth !== undefined && port && 'slider' in port && (
              <Slider
                label={`${label} depth`}
                prefix="×"
                value={depth}
                range={{ slider: [port.slider[0] - port.slider[1], port.slider[1] - port.slider[0]] }}
                change={(next, gesture) => session.edit((patch) => setDepth(patch, id, name, next), gesture)}
              />
            )}
          </div>
        )}
        {idleReason && <small>{idleReason}</small>}
      </div>
      {stored !== undefined && (
        <IconButton icon={RotateCcw} command={{ label: `Reset ${label}`, run: () => change(undefined) }} />
      )}
    </div>
  );
}

export function LiveReadout(props: {
  monitor: Monitor;
  node: string;
  side: 'inputs' | 'results';
  name: string;
}): VNode {
  return <small class="live">{formatValue(props.monitor.live(props.node, props.side, props.name))}</small>;
}
