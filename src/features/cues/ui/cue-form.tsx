// One cue, opened for editing.
import { ArrowDown, ArrowUp, Trash2 } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { nameOf } from '../../../core/node/names';
import type { Gesture } from '../../../core/patch/history';
import { nodeOf, type Pair } from '../../../core/patch/schema';
import { Slider } from '../../../editor/inspector/slider';
import { TextBox } from '../../../editor/inspector/text-box';
import { IconButton } from '../../../editor/panels/parts';
import { changeCue, removeEntry, shiftCue } from '../edits';
import { inOrder, type Cue } from '../sections';
import type { CueListProps } from './props';

export function CueForm({
  session,
  timeline,
  player,
  id,
  cue,
}: CueListProps & {
  id: string;
  cue: Cue;
}): VNode {
  const patch = session.patch.value;
  const change = (changes: Partial<Cue>, gesture?: Gesture): void =>
    session.edit((draft) => changeCue(draft, id, changes), gesture);
  const { glide } = cue;
  const unit = cue.beats ? 'beats' : 's';
  const surfaces = player.surfaces().map((node): Option => [node, nameOf(nodeOf(patch, node) ?? { type: node })]);
  const { show } = session;
  const listTriggers = (): Option[] =>
    [
      ...(show.nested?.targets() ?? []),
      ...show.names().flatMap((node) => show.names(node).map((param) => `${node}.${param}`)),
    ].flatMap((target): Option[] => {
      const knob = show.knob(target);
      return knob?.kind === 'trigger' ? [[target, knob.label]] : [];
    });
  const triggers = useMemo(listTriggers, [session.patch.value]);
  const glideToCursor = (node: string): Cue['glide'] => ({
    node,
    to: player.cursorOf(node).map((part) => Number(part.toFixed(3))) as unknown as Pair,
  });
  const timeSlider = (key: 'wait' | 'fade' | 'follow' | 'at' | 'locate', label: string, sliderMax: number): VNode => (
    <Slider
      label={label}
      value={cue[key] ?? 0}
      range={{ min: 0, slider: [0, sliderMax], unit: key === 'at' || key === 'locate' ? 's' : unit }}
      change={(value, gesture) => change({ [key]: value }, gesture)}
    />
  );
  const timeSwitch = (key: 'follow' | 'at' | 'locate', label: string, initialValue: () => number): VNode => (
    <input
      type="checkbox"
      role="switch"
      aria-label={label}
      checked={cue[key] !== undefined}
      onChange={() => change({ [key]: cue[key] === undefined ? initialValue() : undefined })}
    />
  );
  const flagSwitch = (key: 'beats' | 'waitsForGo', label: string): VNode => (
    <input
      type="checkbox"
      role="switch"
      aria-label={label}
      checked={Boolean(cue[key])}
      onChange={() => change({ [key]: !cue[key] || undefined })}
    />
  );
  const now = (): number => Number(timeline.seconds.toFixed(2));

  return (
    <div class="details">
      <Field label="Name">
        <TextBox
          label="Cue name"
          value={cue.name ?? ''}
          change={(name, gesture) => change({ name: name || undefined }, gesture)}
        />
        <IconButton
          icon={ArrowUp}
          command={{ label: 'Move it up', run: () => session.edit((draft) => shiftCue(draft, id, -1)) }}
        />
        <IconButton
          icon={ArrowDown}
          command={{ label: 'Move it down', run: () => session.edit((draft) => shiftCue(draft, id, 1)) }}
        />
        <IconButton
          icon={Trash2}
          command={{ label: 'Delete the cue', run: () => session.edit((draft) => removeEntry(draft, 'cues', id)) }}
        />
      </Field>
      <Field label="Preset">
        <Select
          label="Preset"
          value={cue.preset}
          options={inOrder(patch.presets).map(([each, { name }]) => [each, name])}
          change={(preset) => change({ preset })}
        />
      </Field>
      {surfaces.length > 0 && (
        <Field label="Glide">
          <Select
            label="Glide"
            value={glide?.node}
            options={surfaces}
            change={(node) => change({ glide: node ? glideToCursor(node) : undefined })}
          />
          {glide && (
            <button
              title="Takes the place where the cursor is now"
              onClick={() => change({ glide: glideToCursor(glide.node) })}
            >
              To {glide.to.map((part) => part.toFixed(2)).join(', ')}
            </button>
          )}
        </Field>
      )}
      <Field label="Fire">
        <Select label="Fire" value={cue.fire} options={triggers} change={(fire) => change({ fire })} />
      </Field>
      <Field label="Wait">{timeSlider('wait', 'Wait', 10)}</Field>
      <Field label="Fade">{timeSlider('fade', 'Fade', 30)}</Field>
      <Field label="Follow">
        {timeSwitch('follow', 'The next cue follows by itself', () => (cue.fade ?? 0) + 8)}
        {cue.follow !== undefined && timeSlider('follow', 'Follow', 120)}
      </Field>
      <Field label="In beats">{flagSwitch('beats', 'In beats')}</Field>
      {patch.timeline && (
        <>
          <Field label="Timestamp">
            {timeSwitch('at', 'It goes at a timestamp', now)}
            {cue.at !== undefined && timeSlider('at', 'Timestamp', 600)}
          </Field>
          {cue.at !== undefined && (
            <Field label="Wait for Go">{flagSwitch('waitsForGo', 'The timeline waits here for Go')}</Field>
          )}
          <Field label="Locate">
            {timeSwitch('locate', 'It takes the timeline to a time', now)}
            {cue.locate !== undefined && timeSlider('locate', 'Time to go to', 600)}
          </Field>
          <Field label="Timeline">
            <Select
              label="What it does to the timeline"
              value={cue.transport}
              options={[
                ['play', 'play'],
                ['pause', 'pause'],
              ]}
              change={(transport) => change({ transport: transport as Cue['transport'] })}
            />
          </Field>
        </>
      )}
      <Field label="Key">
        <TextBox
          label="Key"
          placeholder="a letter, a digit, or “space”"
          value={cue.key ?? ''}
          change={(key, gesture) => change({ key: key || undefined }, gesture)}
        />
      </Field>
    </div>
  );
}

type Option = [value: string, label: string];

function Field({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <div class="field">
      <span>{label}</span>
      <div class="control">{children}</div>
    </div>
  );
}

function Select({
  label,
  value = '',
  options,
  change,
}: {
  label: string;
  value?: string;
  options: Option[];
  change(value: string | undefined): void;
}): VNode {
  return (
    <select aria-label={label} value={value} onChange={(event) => change(event.currentTarget.value || undefined)}>
      <option value="">none</option>
      {value && !options.some(([known]) => known === value) && <option value={value}>{value} (gone)</option>}
      {options.map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ))}
    </select>
  );
}
