// The connected devices, and those that the patch uses but are missing.
import type { VNode } from 'preact';
import { SeverityIcon } from '../../../editor/panels/parts';
import { replaceDevice } from './edits';
import type { MidiProps } from './props';

export function Devices({ hub, session, monitor }: MidiProps): VNode {
  const { ports, router, present } = hub;
  const missing = [...router.resolvedDevices].filter(([, found]) => found === undefined).map(([name]) => name);
  void monitor.now.value;
  return (
    <div class="devices" role="group" aria-label="Devices">
      {ports.unavailableReason ? (
        <div class="row">
          <SeverityIcon severity={ports.access === 'off' || ports.access === 'asking' ? 'info' : 'warning'} />
          <span class="says">{ports.unavailableReason}</span>
          {ports.canEnable && <button onClick={() => hub.enable()}>Enable MIDI</button>}
        </div>
      ) : (
        <div class="row">
          <span class="says names">
            {[...ports.inputs.keys()].map((name) => (
              <span key={name} class="device" title={ports.outputFor(name) ? 'In and out' : 'In only'}>
                <i class="lamp on" /> {name}
              </span>
            ))}
            {ports.inputs.size === 0 && 'No controller is plugged in.'}
          </span>
          <button class="quiet" onClick={() => void ports.disable()}>
            Turn MIDI off
          </button>
        </div>
      )}
      {!ports.unavailableReason && !hub.maySend && session.patch.value.mappings && (
        <div class="row">
          <SeverityIcon severity="info" />
          <span class="says">This patch sends nothing back to motor faders and lamps yet.</span>
          <button onClick={() => hub.enable()}>Let it send</button>
        </div>
      )}
      {!ports.unavailableReason && hub.lockNotice && (
        <div class="row">
          <SeverityIcon severity="warning" />
          <span class="says">{hub.lockNotice.message}</span>
          <button onClick={() => hub.enable()}>Take over</button>
        </div>
      )}
      {[...ports.faults].map(([name, fault]) =>
        ports.inputs.has(name) || ports.outputs.has(name) ? (
          <div key={name} class="row">
            <SeverityIcon severity="error" />
            <span class="says">
              {name}: {fault}
            </span>
          </div>
        ) : null,
      )}
      {missing.map((name) => (
        <div key={name} class="row">
          <SeverityIcon severity={ports.unavailableReason ? 'info' : 'warning'} />
          <span class="says">{ports.unavailableReason ? `This patch uses ${name}.` : `${name} is not connected.`}</span>
          <select
            aria-label={`Use another device for ${name}`}
            value=""
            disabled={session.locked.value}
            onChange={({ currentTarget: { value } }) => session.edit((patch) => replaceDevice(patch, name, value))}
          >
            <option value="">Use another…</option>
            {present.map((other) => (
              <option key={other} value={other}>
                {other}
              </option>
            ))}
          </select>
        </div>
      ))}
    </div>
  );
}
