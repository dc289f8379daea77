// The options of one mapping.
import type { ComponentChildren, VNode } from 'preact';
import type { Gesture } from '../../../core/patch/history';
import { Slider } from '../../../editor/inspector/slider';
import { TextBox } from '../../../editor/inspector/text-box';
import { hasTakeover } from '../mapping/binding';
import { endsOf } from '../mapping/range';
import { supportsFeedback } from '../mapping/router';
import { lastNumberOf } from '../messages';
import { MOST_SMOOTHING_SECONDS, modeOf, takeoverOf, type Mapping, type Mode } from '../sections';
import { changeMapping } from './edits';
import type { MidiProps } from './props';
import { CURVE_WORDS, KIND_WORDS, MODE_WORDS, TAKEOVER_WORDS } from './words';

const SMOOTHING = { min: 0, max: MOST_SMOOTHING_SECONDS, slider: [0, 1], unit: 's' } as const;
const CHANNELS = Array.from({ length: 16 }, (_, index) => [String(index + 1), `Channel ${index + 1}`] as const);
const MIDI_KINDS = Object.entries(KIND_WORDS).filter(([kind]) => kind !== 'osc');

function modesOf(kind: Mapping['kind']): readonly string[] {
  if (kind === 'cc') return Object.keys(MODE_WORDS);
  return kind === 'note' ? ['momentary', 'toggle', 'velocity'] : ['absolute', 'momentary', 'toggle'];
}

export function MappingForm(props: MidiProps & { id: string; mapping: Mapping }): VNode {
  const { hub, controls, session, id, mapping } = props;
  const { kind, device, channel, number } = mapping;
  const knob = controls.knob(mapping.target);
  const locked = session.locked.value;
  const change = (changes: Partial<Mapping>, gesture?: Gesture): void =>
    session.edit((patch) => changeMapping(patch, id, changes), gesture);
  const devices = [...new Set([...hub.present, device ?? ''])].filter(Boolean).map((name) => [name, name] as const);
  const hasNumber = (other: Mapping['kind']): boolean => other !== 'bend' && other !== 'pressure';
  const changeKind = (next: Mapping['kind']): void =>
    change({
      kind: next,
      mode: undefined,
      number: hasNumber(next) ? Math.min(number ?? 0, lastNumberOf(next)) : undefined,
    });
  const [from, to] = knob ? endsOf(mapping, knob) : [0, 1];

  return (
    <fieldset disabled={locked} inert={locked}>
      {kind === 'osc' ? (
        <Row name="Address">
          <TextBox
            label="Address"
            value={mapping.address ?? ''}
            takes="on leaving"
            change={(address) => change({ address })}
          />
        </Row>
      ) : (
        <>
          <Row name="From">
            <Select
              label="Device"
              value={device ?? ''}
              options={[['', 'Any device'], ...devices]}
              choose={(name) => change({ device: name || undefined })}
            />
            <Select
              label="Channel"
              value={String(channel ?? '')}
              options={[['', 'Any channel'], ...CHANNELS]}
              choose={(chosen) => change({ channel: Number(chosen) || undefined })}
            />
          </Row>
          <Row name="Message">
            <Select label="Message" value={kind} options={MIDI_KINDS} choose={changeKind} />
            {hasNumber(kind) && number !== undefined && (
              <Slider
                label="Number"
                value={number}
                range={{ min: 0, max: lastNumberOf(kind), slider: [0, lastNumberOf(kind)], integer: true }}
                change={(next) => change({ number: next })}
                costly
              />
            )}
            {hasNumber(kind) && (
              <Flag name="Any" on={number === undefined} set={(on) => change({ number: on ? undefined : 0 })} />
            )}
          </Row>
        </>
      )}
      <Row name="Acts as">
        <Select<Mode>
          label="Acts as"
          value={modeOf(mapping)}
          options={Object.entries(MODE_WORDS).filter(([mode]) => modesOf(kind).includes(mode) || mode === mapping.mode)}
          choose={(mode) => change({ mode })}
        />
        {knob && hasTakeover(mapping, knob) && (
          <Select
            label="Takeover"
            value={takeoverOf(mapping)}
            options={Object.entries(TAKEOVER_WORDS)}
            choose={(takeover) => change({ takeover })}
          />
        )}
      </Row>
      {knob && knob.kind !== 'trigger' && (
        <Row name="Range">
          <Slider
            label="Range from"
            value={from}
            range={knob.range}
            change={(value, gesture) => change({ range: [value, to] }, gesture)}
          />
          <Slider
            label="Range to"
            value={to}
            range={knob.range}
            change={(value, gesture) => change({ range: [from, value] }, gesture)}
          />
          <Flag name="Invert" on={mapping.invert === true} set={(on) => change({ invert: on || undefined })} />
        </Row>
      )}
      {knob?.kind === 'number' && (
        <Row name="Feel">
          <Select
            label="Curve"
            value={mapping.curve ?? 'linear'}
            options={Object.entries(CURVE_WORDS)}
            choose={(curve) => change({ curve })}
          />
          <Slider
            label="Smoothing"
            prefix="smooth"
            value={mapping.smoothing ?? 0}
            range={SMOOTHING}
            change={(seconds, gesture) => change({ smoothing: seconds || undefined }, gesture)}
          />
        </Row>
      )}
      {knob && supportsFeedback(mapping, knob) && (
        <Row name="Feedback">
          <Flag
            name="Send to its motor or lights"
            on={mapping.feedback !== false}
            set={(on) => change({ feedback: on ? undefined : false })}
          />
        </Row>
      )}
    </fieldset>
  );
}

function Row({ name, children }: { name: string; children: ComponentChildren }): VNode {
  return (
    <>
      <span class="name">{name}</span>
      <div class="control">{children}</div>
    </>
  );
}

interface SelectProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly (readonly [value: string, words: string])[];
  choose(value: Value): void;
}

function Select<Value extends string>({ label, value, options, choose }: SelectProps<Value>): VNode {
  return (
    <select aria-label={label} value={value} onChange={(event) => choose(event.currentTarget.value as Value)}>
      {options.map(([option, words]) => (
        <option key={option} value={option}>
          {words}
        </option>
      ))}
    </select>
  );
}

function Flag({ name, on, set }: { name: string; on: boolean; set(on: boolean): void }): VNode {
  return (
    <label>
      <input type="checkbox" role="switch" checked={on} onChange={() => set(!on)} />
      {name}
    </label>
  );
}
