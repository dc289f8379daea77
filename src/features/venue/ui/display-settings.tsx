// The selected display's own settings.
import type { VNode } from 'preact';
import { useState, useEffect } from 'preact/hooks';
import type { Range } from '../../../core/node/ports';
import { Field } from '../../../editor/panels/parts';
import {
  type SystemMonitor,
  listMonitors,
  rememberedMonitors,
  moveToMonitor,
  isSameMonitor,
  rememberMonitor,
} from '../browser/open-windows';
import { VENUE_LIMITS } from '../format';
import type { Display } from '../venue';
import type { VenueEditing } from './editing';
import { NameBox, SelectField, SliderField, Sliders } from './fields';

const RESOLUTIONS = new Map<Display['resolution'], string>([
  ['screen', 'The screen’s own'],
  ['half', 'Half the screen’s'],
  ['stage', 'The stage’s'],
]);
const SIDE: Range = { min: 1, max: VENUE_LIMITS.side, slider: [16, 4096], integer: true };

export function Resolution({ editing }: { editing: VenueEditing }): VNode {
  return (
    <SelectField
      name="Resolution"
      label="Resolution of the output"
      value={editing.display.resolution}
      options={RESOLUTIONS}
      change={(resolution) => editing.setDisplay({ resolution })}
    />
  );
}

export function Gamma({ editing }: { editing: VenueEditing }): VNode {
  return (
    <SliderField
      name="Gamma"
      label="The projector’s gamma"
      value={editing.display.gamma}
      range={{ min: 1, max: 3, slider: [1, 3] }}
      change={(gamma, gesture) => editing.setDisplay({ gamma }, gesture)}
    />
  );
}

export function DisplaySettings({ editing }: { editing: VenueEditing }): VNode {
  const { name, size, black } = editing.display;
  const pixels = editing.pixelsOf(editing.displayIndex);
  return (
    <section aria-label="Display">
      <Field name="Display">
        <NameBox label="Name of the display" name={name} change={(to) => editing.setDisplay({ name: to })} />
      </Field>
      <MonitorChoice editing={editing} />
      <Sliders
        name="Pixels"
        parts={['w', 'h']}
        values={size}
        range={SIDE}
        change={(to, gesture) => editing.setDisplay({ size: to }, gesture)}
      />
      {String(pixels) !== String(size) && (
        <button class="quiet" onClick={() => editing.setDisplay({ size: pixels })}>
          Take its window’s {pixels.join(' × ')}
        </button>
      )}
      <Resolution editing={editing} />
      <Gamma editing={editing} />
      {editing.venue.value.displays.length > 1 && (
        <SliderField
          name="Black level"
          label="The projector’s black level"
          value={Number((100 * black).toFixed(4))}
          range={{ min: 0, max: 10, slider: [0, 1], unit: '%' }}
          change={(to, gesture) => editing.setDisplay({ black: to / 100 }, gesture)}
        />
      )}
    </section>
  );
}

/** It appears once a window has been opened, which is when the browser is asked for its monitors. */
function MonitorChoice({ editing }: { editing: VenueEditing }): VNode | null {
  const { projector, venue, monitor: running } = editing;
  const own = editing.display.window - 1;
  void running.now.value;
  const [monitors, setMonitors] = useState<readonly SystemMonitor[]>([]);
  const view = venue.value.windows === 'separate' ? projector.displays.windows.get(own) : undefined;
  useEffect(() => void (view && listMonitors().then((found) => setMonitors(found?.screens ?? []))), [view]);
  if (!view || monitors.length === 0) return null;
  const chosen = monitors.findIndex((monitor) => isSameMonitor(monitor, rememberedMonitors()[own]));
  const choose = (index: string): void => {
    const before = rememberedMonitors();
    rememberMonitor(own, monitors[Number(index)] as SystemMonitor);
    for (const [at, monitor] of rememberedMonitors().entries()) {
      const moved = projector.displays.windows.get(at);
      if (monitor && moved && !isSameMonitor(monitor, before[at])) moveToMonitor(moved, monitor);
    }
  };
  const options = monitors.map(
    ({ label, width, height }, index) =>
      [String(index), `${label || `Monitor ${index + 1}`}, ${width} × ${height}`] as const,
  );
  return (
    <SelectField
      name="Monitor"
      label="The monitor that its window is on"
      value={String(chosen)}
      options={options}
      change={choose}
    />
  );
}
