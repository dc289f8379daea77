// Above an LED output's inputs: its destinations and their arming, its current, and the ways of finding its wiring.
import type { VNode } from 'preact';
import { counted } from '../../../core/node/names';
import { setParam } from '../../../core/patch/edits';
import { messageOf } from '../../../core/patch/refusal';
import './panels.css';
import { download } from '../../../editor/file-io';
import type { Monitor } from '../../../editor/monitor';
import { positionBelow, say, sayRefusal, showMenu } from '../../../editor/overlays';
import type { Session } from '../../../editor/session';
import type { LedOutput } from '../browser/output';
import { discoverArtNet } from '../browser/queries';
import { LAYOUT_FORMATS } from '../layouts/write';
import { PATTERNS, trueOrder } from '../patterns';
import { BROADCAST, MULTICAST } from '../stream';
import { stripOf } from '../wiring';
import { askController } from './ask-controller';
import { Destinations } from './destinations';
import { NetworkChoice } from './network-choice';
import type { LedUiState } from './state';
import { MonitorButton } from './universe-monitor';

const ORDERS = ['RGB', 'GRB', 'BRG', 'RBG', 'GBR', 'BGR'];
const COLOURS: Record<string, string> = { R: 'red', G: 'green', B: 'blue' };

interface Props {
  session: Session;
  monitor: Monitor;
  state: LedUiState;
  id: string;
}

export function LedPanel({ session, monitor, state, id }: Props): VNode | null {
  const [protocol, order, address] = ['protocol', 'order', 'address'].map((name) =>
    String(monitor.live(id, 'inputs', name)),
  );
  const output = state.outputOf(id);
  const scan = (
    <button
      title="Finds where the LEDs are, with a camera"
      disabled={session.locked.value}
      onClick={() => void import('./scan/sheet').then(({ showScan }) => showScan({ session, monitor, state, id }))}
    >
      Scan…
    </button>
  );
  if (!output) return null;
  if (output.layout.count === 0)
    return (
      <div class="leds">
        <div class="row">
          <span class="ask">Wire a layout, or let a camera find the LEDs.</span>
          {scan}
        </div>
      </div>
    );
  const { test, current, wiring } = output;
  const learning = state.learning.value?.node === id ? state.learning.value.pixel : undefined;
  const litPosition = learning === undefined ? undefined : stripOf(wiring, learning);
  const isMulticast = output.links.some(({ stream }) => stream.host === MULTICAST);
  const mayBeWled =
    ['ddp', 'artnet', 'sacn', 'wled'].includes(protocol ?? '') && Boolean(address?.trim()) && !isMulticast;
  const set = (name: string, value: unknown): void => session.edit((patch) => setParam(patch, id, name, value));

  const hasUniverses = protocol === 'artnet' || protocol === 'sacn';
  const exportLayout = (event: Event): void => {
    const items = LAYOUT_FORMATS.map(({ label, fileName, write }) => ({
      label,
      run: () => {
        try {
          download(new Blob([write(output.layout)]), fileName);
        } catch (error) {
          sayRefusal(error);
        }
      },
    }));
    showMenu(positionBelow(event), { title: 'Export the layout as', items });
  };

  const discover = async (event: Event): Promise<void> => {
    const at = positionBelow(event);
    const nodes = await discoverArtNet(address?.trim().replace(/:\d+$/, '') || BROADCAST).catch((error: unknown) =>
      say('warning', messageOf(error)),
    );
    if (nodes?.length === 0) say('info', 'No Art-Net node answered. With Address empty, the whole network is asked.');
    if (!nodes?.length) return;
    const items = nodes.map((node) => ({
      label: node.name,
      hint: `${node.address}, universes ${node.universes.join(' ')}`,
      run: () => set('address', node.address),
    }));
    showMenu(at, { title: 'Art-Net nodes', items });
  };

  return (
    <div class="leds">
      <Destinations output={output} state={state} />
      <small>
        {output.layout.count} LEDs on {counted(wiring.strips.length, 'strip')} · about {current.amps.toFixed(1)} A
        {current.share < 1 && `, dimmed to ${Math.round(100 * current.share)}% by the supply`}
      </small>
      {litPosition && learning !== undefined ? (
        <div class="row">
          <span class="ask">
            Strip {litPosition.strip}, offset {litPosition.offset} is lit. Click that LED in the twin.
          </span>
          <button onClick={() => state.askAbout(id, learning - 1)}>Back</button>
          <button onClick={() => state.askAbout(id, learning + 1)}>Skip</button>
          <button onClick={() => state.askAbout(id, undefined)}>Done</button>
        </div>
      ) : (
        <div class="row">
          <select
            aria-label="Test pattern"
            value={typeof test === 'string' ? test : test ? 'one' : ''}
            onChange={(event) => (output.test = (event.currentTarget.value || undefined) as LedOutput['test'])}
          >
            <option value="">No test pattern</option>
            {Object.keys(PATTERNS).map((name) => (
              <option key={name} value={name}>
                Test the {name}
              </option>
            ))}
            {typeof test === 'object' && <option value="one">One LED alone</option>}
          </select>
          {scan}
          {!wiring.cells && <button onClick={() => state.startLearning(id, output)}>Learn wiring</button>}
          <button onClick={() => download(new Blob([state.tableOf(output)], { type: 'text/csv' }), 'wiring.csv')}>
            Export wiring
          </button>
          <button onClick={exportLayout}>Export layout</button>
          {hasUniverses && <MonitorButton state={state} monitor={monitor} />}
          {protocol === 'artnet' && <button onClick={discover}>Find nodes</button>}
          {mayBeWled && (
            <button
              title="Reads a WLED’s set-up, and matches this output to it"
              onClick={() => void askController(session, state, id, protocol ?? '', address ?? '').catch(sayRefusal)}
            >
              Ask the controller
            </button>
          )}
        </div>
      )}
      {(isMulticast || protocol === 'artnet') && <NetworkChoice ledOutputs={state.ledOutputs} />}
      {typeof test === 'string' && <small>{PATTERNS[test].doc}</small>}
      {test === 'colour order' && (
        <select
          aria-label="What you see"
          value=""
          onChange={(event) => set('order', trueOrder(order ?? '', event.currentTarget.value))}
        >
          <option value="">If they do not, say what you see…</option>
          {ORDERS.slice(1).map((seen) => (
            <option key={seen} value={seen}>
              {Array.from(seen, (letter, at) => `${at + 1} ${COLOURS[letter]}`).join(', ')}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}
