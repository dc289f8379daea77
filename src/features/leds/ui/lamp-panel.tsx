// Above a Lamps node's inputs: its destination and arming, and the kinds of lamp that fill in its channels.
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { plainDefinition } from '../../../core/compile/definitions';
import { counted } from '../../../core/node/names';
import { decodeText } from '../../../core/patch/decode-text';
import { setParam, forgetInput } from '../../../core/patch/edits';
import { nodeOf } from '../../../core/patch/schema';
import type { Monitor } from '../../../editor/monitor';
import { sayRefusal } from '../../../editor/overlays';
import type { Session } from '../../../editor/session';
import { channelRangesOf } from '../destination';
import { GENERIC_LAMPS } from '../lamps/channels';
import { LAMPS_NODE } from '../lamps/files';
import { readProfile, writeChannels } from '../lamps/profile';
import { MULTICAST, UNIVERSE_CHANNELS } from '../stream';
import { Destinations } from './destinations';
import { NetworkChoice } from './network-choice';
import './panels.css';
import type { LedUiState } from './state';
import { MonitorButton } from './universe-monitor';

interface Props {
  session: Session;
  monitor: Monitor;
  state: LedUiState;
  id: string;
}

export function LampPanel({ session, monitor, state, id }: Props): VNode {
  void monitor.now.value;
  const { file, channels = GENERIC_LAMPS.RGB } = nodeOf(session.patch.value, id)?.params ?? {};
  /** Each is a label and a list of channels. */
  const [modes, setModes] = useState<[string, string][]>([]);
  useEffect(() => {
    let isCurrent = true;
    setModes([]);
    void (async () => {
      const content = typeof file === 'string' && (await session.library.asset(file));
      if (!content) return;
      const profile = readProfile(decodeText(new Uint8Array(await content.arrayBuffer())), 'The profile');
      if (isCurrent)
        setModes(profile.modes.map((mode) => [`${profile.name}: ${mode.name}`, writeChannels(mode.channels)]));
    })().catch(sayRefusal);
    return () => void (isCurrent = false);
  }, [file]);
  const kinds = [...modes, ...Object.entries(GENERIC_LAMPS)];
  const chosen = kinds.findIndex(([, list]) => list === channels);
  const chooseKind = (list: string | undefined): void => {
    const inputsWith = (own: unknown): string[] =>
      Object.keys(plainDefinition(session.catalog, { type: LAMPS_NODE, params: { channels: own } })?.inputs ?? {});
    const kept = inputsWith(list);
    session.edit((patch) => {
      const node = nodeOf(patch, id);
      setParam(patch, id, 'channels', list);
      for (const name of inputsWith(channels)) if (node && !kept.includes(name)) forgetInput(node, name);
    });
  };
  const output = state.outputOf(id);
  const [stream] = output?.wiring.streams ?? [];
  const ranges = stream ? channelRangesOf(stream) : [];
  const placeOf = (channel = 0): string =>
    `${Math.floor(channel / UNIVERSE_CHANNELS)}.${(channel % UNIVERSE_CHANNELS) + 1}`;
  return (
    <div class="leds">
      {output && <Destinations output={output} state={state} />}
      <div class="row">
        <select
          aria-label="Kind of lamp"
          value={chosen}
          disabled={session.locked.value}
          onChange={({ currentTarget }) => chooseKind(kinds[Number(currentTarget.value)]?.[1])}
        >
          {chosen < 0 && <option value={-1}>Typed channels</option>}
          {kinds.map(([label], at) => (
            <option key={at} value={at}>
              {label}
            </option>
          ))}
        </select>
        <MonitorButton state={state} monitor={monitor} />
      </div>
      {stream && (
        <small title="Universe and channel">
          {counted(stream.spans.length, 'lamp')}, from {placeOf(ranges[0]?.[0])} to{' '}
          {placeOf((ranges.at(-1)?.[1] ?? 1) - 1)}
        </small>
      )}
      {stream?.host === MULTICAST && <NetworkChoice ledOutputs={state.ledOutputs} />}
    </div>
  );
}
