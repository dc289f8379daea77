// A header's inputs and outputs, in words.
import type { VNode } from 'preact';
import type { Definition } from '../../core/node/definition';
import { spaced } from '../../core/node/names';
import type { Output, Port } from '../../core/node/ports';
import { socketKind } from '../../core/node/wiring';
import { SocketMark } from '../panels/parts';
import { formatNumber, formatValue, labelOf } from '../words';

const NOUNS: Partial<Record<Port['kind'], string>> = { event: 'trigger', boolean: 'on or off', any: 'anything' };
const MAX_DEFAULT_LENGTH = 40;

export function Ports({ header: { inputs, outputs } }: { header: Definition }): VNode {
  return (
    <div class="ports" role="region" aria-label="Inputs and outputs" tabIndex={0}>
      <List title="Takes" ports={inputs} />
      <List title="Gives" ports={outputs} />
    </div>
  );
}

function List({ title, ports }: { title: string; ports: Readonly<Record<string, Port | Output>> }): VNode | null {
  // Only the first of a numbered series of ports is listed.
  const listed = Object.entries(ports).filter(([name, port]) => {
    const first = name.replace(/\d+$/, '1');
    return first === name ? !port.with || name.endsWith('1') : !port.with && ports[first]?.doc !== port.doc;
  });
  if (listed.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <dl>
        {listed.map(([name, port]) => {
          const kind = 'rate' in port ? socketKind(port) : port.kind;
          return (
            <div key={name}>
              <dt>
                {kind && <SocketMark kind={kind} filled />}
                {labelOf(name, port)}
              </dt>
              <dd>
                {port.doc}
                <small>{('rate' in port ? factsOf(port) : [nounOf(port)]).filter(Boolean).join(' · ')}</small>
              </dd>
            </div>
          );
        })}
      </dl>
    </>
  );
}

function nounOf({ kind }: Port | Output): string {
  return NOUNS[kind] ?? kind;
}

function factsOf(port: Port): (string | false | undefined)[] {
  const only = Object.entries(port.only ?? {}).map(
    ([name, values]) =>
      `only with ${spaced(name)} ${values.length > 4 && typeof values[0] === 'number' ? `${values[0]} to ${values.at(-1)}` : values.join(', ')}`,
  );
  const varies = port.rate === 'varying' && port.kind !== 'field' && port.kind !== 'any' && 'takes a field';
  return [...valueFacts(port), varies, ...only];
}

function valueFacts(port: Port): (string | false)[] {
  if (port.kind === 'asset') return [`${port.media} file`];
  if (port.kind === 'choice') return [`default ${port.default}`, port.options.join(', ')];
  if (port.kind === 'number' && port.clock) return ['seconds'];
  if (!('default' in port) || port.kind === 'field' || port.default === '') return [nounOf(port)];
  if (typeof port.default === 'string')
    return [nounOf(port), port.default.length <= MAX_DEFAULT_LENGTH && `default ${port.default}`];
  if (port.kind === 'colour' && port.numbers) return [`default ${port.default.join(', ')}`];
  if (!('slider' in port)) return [`default ${formatValue(port.default)}`];
  const { min, max, slider, unit } = port;
  const hardLimits = [
    min !== undefined && min !== slider[0] && `at least ${formatNumber(min)}`,
    max !== undefined && max !== slider[1] && `at most ${formatNumber(max)}`,
  ];
  const span = `${min === slider[0] && max === slider[1] ? '' : 'slider '}${slider.map(formatNumber).join(' to ')}`;
  return [`default ${formatValue(port.default)}${unit === '°' ? unit : unit ? ` ${unit}` : ''}`, span, ...hardLimits];
}
