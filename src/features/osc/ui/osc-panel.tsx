// The OSC panel: the switch and the port, what has arrived and what was dropped, and where nodes send.
import type { VNode } from 'preact';
import { TextBox } from '../../../editor/inspector/text-box';
import type { Monitor } from '../../../editor/monitor';
import { say } from '../../../editor/overlays';
import { SeverityIcon } from '../../../editor/panels/parts';
import { isPort, type LoggedMessage, type OscHub } from '../browser/hub';
import type { OscListener } from '../browser/listener';
import type { ArmedOutput } from '../browser/output';
import './osc.css';

const MOST_SHOWN_ARGS = 8;
const MOST_SHOWN_LETTERS = 120;

export function OscPanel({ hub, monitor }: { hub: OscHub; monitor: Monitor }): VNode {
  // The hub holds no signals, so the panel is drawn again at each of the monitor's readings.
  void monitor.now.value;
  const { listener, port } = hub;
  const choosePort = (text: string): void => {
    if (/^\d+$/.test(text.trim()) && isPort(Number(text))) hub.configure(hub.listener !== undefined, Number(text));
    else say('warning', 'A port is a whole number from 1 to 65535.');
  };
  return (
    <div class="body">
      <div class="osc">
        <div class="line">
          <button onClick={() => hub.configure(!hub.listener)}>{listener ? 'Stop listening' : 'Listen'}</button>
          <label class="line">
            Port
            <TextBox label="OSC port" name="port" value={String(port)} change={choosePort} takes="on leaving" />
          </label>
          <i class={listener?.host ? 'lamp on' : 'lamp'} />
          <span class="grow" role="status">
            {statusText(listener)}
          </span>
        </div>
        {listener?.failure && <Fault severity="error" message={listener.failure} />}
        {listener?.host && <small>{countsText(hub, listener)}</small>}
        {listener?.fault && <Fault severity="warning" message={listener.fault} />}
        {[...hub.outputs].map((output) => destinationRow(output))}
        {hub.log.size > 0 ? (
          <ol aria-label="Last OSC messages">{[...hub.log.values()].toReversed().map(messageRow)}</ol>
        ) : (
          <Addresses />
        )}
      </div>
    </div>
  );
}

function statusText(listener: OscListener | undefined): string {
  if (!listener) return 'Off';
  const { host, failure } = listener;
  if (!host) return failure ? 'Trying again…' : 'Starting…';
  return host.startsWith('127.') ? `This machine only, at ${host}` : `The network, at ${host}`;
}

function countsText({ messagesPerSecond, notUnderstood }: OscHub, { counts }: OscListener): string {
  const { received, malformed, flooded, held, unheld } = counts;
  return [
    `${received} received, ${messagesPerSecond} a second`,
    `${notUnderstood} not understood`,
    `${malformed} malformed`,
    `${flooded} dropped in floods`,
    ...(held + unheld > 0 ? [`${held} waiting for their time, ${unheld} that could not`] : []),
  ].join(' · ');
}

function Fault({ severity, message }: { severity: 'error' | 'warning'; message: string }): VNode {
  return (
    <p class="line">
      <SeverityIcon severity={severity} />
      {message}
    </p>
  );
}

function destinationRow(output: ArmedOutput): VNode | null {
  const { node, address, destination, sender, armed } = output;
  if (!destination) return null;
  const { url } = destination;
  const { sent = 0, dropped = 0, fault = '', rival } = sender?.report ?? {};
  const isSending = sender && !rival;
  const verb = armed ? 'Disarm' : 'Arm';
  return (
    <div class="line" key={node}>
      {fault ? <SeverityIcon severity="warning" /> : <i class={isSending ? 'lamp on' : 'lamp'} />}
      <span class="grow" title={fault}>
        {url}{' '}
        <small>
          {isSending ? `${sent} sent, ${dropped} dropped` : armed ? `taken by ${rival ?? 'another tab'}` : 'not armed'}
        </small>{' '}
        {address}
      </span>
      <button aria-label={`${verb} ${url} for ${node}`} onClick={() => output.arm(url, !armed)}>
        {verb}
      </button>
    </div>
  );
}

function messageRow({ address, args, count, fault }: LoggedMessage): VNode {
  const shown = args
    .slice(0, MOST_SHOWN_ARGS)
    .map((arg) => (typeof arg === 'string' ? `“${arg.slice(0, MOST_SHOWN_LETTERS)}”` : String(arg)));
  return (
    <li key={address}>
      <div class="line">
        <span class="grow">
          {address} <span class="args">{shown.join(' ')}</span>
        </span>
        {count > 1 && <small>×{count}</small>}
      </div>
      {fault && <small class="fault">{fault}</small>}
    </li>
  );
}

function Addresses(): VNode {
  return (
    <dl>
      <dt>/nodeId/param 0.5</dt>
      <dd>Sets any parameter. Add /x or /hue for one part.</dd>
      <dt>/cue/go, /cue/back, /cue/3</dt>
      <dd>Runs the cue list.</dd>
      <dt>/preset/NAME</dt>
      <dd>Recalls a preset.</dd>
      <dt>/cursor x y seconds</dt>
      <dd>Glides the cursor.</dd>
      <dt>/tempo 120, /tempo/tap</dt>
      <dd>Sets the tempo.</dd>
      <dt>Any other address</dt>
      <dd>Can be learnt, like a MIDI control.</dd>
    </dl>
  );
}
