// The presets: capturing looks, and fading to them.
import { ChevronDown, ChevronRight, Play, Plus, RefreshCw, Trash2, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted, titleOf, nameOf } from '../../../core/node/names';
import { quote } from '../../../core/node/params';
import type { Edit, Gesture } from '../../../core/patch/history';
import { nodeOf, splitAddress } from '../../../core/patch/schema';
import { Slider } from '../../../editor/inspector/slider';
import { TextBox } from '../../../editor/inspector/text-box';
import { say } from '../../../editor/overlays';
import { IconButton } from '../../../editor/panels/parts';
import { capturableAddresses } from '../capture';
import { addPreset, removeEntry } from '../edits';
import { inOrder, type Preset } from '../sections';
import type { CueProps } from './props';

export function PresetPanel({ session, player }: Omit<CueProps, 'monitor'>): VNode {
  const { show, catalog } = session;
  const [withSettings, setWithSettings] = useState(false);
  const { presets, presetFade = 1 } = session.patch.value;
  const selection = session.selection.value;
  const selectedAddresses = (): string[] => capturableAddresses(show.live, catalog, selection, withSettings);
  const add = (): void => {
    const values = show.live.capture(selectedAddresses());
    if (Object.keys(values).length === 0) return say('info', 'There are no parameters to capture there.');
    const names = new Set(Object.values(presets ?? {}).map(({ name }) => name));
    let number = names.size + 1;
    while (names.has(`Look ${number}`)) number++;
    session.edit((patch) => addPreset(patch, { name: `Look ${number}`, values }));
  };
  return (
    <div class="body score">
      <div class="bar">
        <button onClick={add}>
          <Plus size={14} /> Capture {selection.length > 0 ? `${selection.length} selected` : 'all nodes'}
        </button>
        <label title="Choices and counts. They switch halfway through a fade, and may restart or recompile their node.">
          <input type="checkbox" checked={withSettings} onChange={() => setWithSettings(!withSettings)} /> with settings
        </label>
        <span class="grow" />
        <Slider
          label="Preset fade"
          prefix="fade"
          value={presetFade}
          range={{ min: 0, slider: [0, 10], unit: 's' }}
          change={(seconds, gesture) => session.edit((patch) => (patch.presetFade = seconds), gesture)}
        />
      </div>
      {!presets && (
        <p class="doc">
          A preset keeps the values of the selected nodes, or of all of them, as they are now. Fade to it from here,
          from a cue or a controller, or lay it on a Metasurface node.
        </p>
      )}
      {inOrder(presets).map(([id, preset]) => (
        <Row key={id} session={session} player={player} id={id} preset={preset} selectedAddresses={selectedAddresses} />
      ))}
    </div>
  );
}

interface RowProps extends Omit<CueProps, 'monitor'> {
  id: string;
  preset: Preset;
  selectedAddresses(): string[];
}

function Row({ session, player, id, preset, selectedAddresses }: RowProps): VNode {
  const { show } = session;
  const [open, setOpen] = useState(false);
  const entries = Object.entries(preset.values);
  const change = (edit: (draft: Preset) => void, gesture?: Gesture): void => {
    const inPatch: Edit = (patch) => patch.presets?.[id] && edit(patch.presets[id]);
    session.edit(inPatch, gesture);
  };
  const capture = (addresses: string[]): void =>
    change((draft) => Object.assign(draft.values, show.live.capture(addresses)));
  const labelOf = (address: string): string => {
    const { node, param } = splitAddress(address);
    const owner = nodeOf(session.patch.value, node);
    return `${owner ? nameOf(owner) : `${node} (gone)`} · ${titleOf(param)}`;
  };
  return (
    <>
      <div class="entry">
        <button
          class="icon"
          aria-label={`Recall ${preset.name}`}
          data-target={`/preset/${id}`}
          onClick={() => player.recall(id)}
        >
          <Play size={13} />
        </button>
        <TextBox
          name="title grow"
          label="Preset name"
          value={preset.name}
          change={(name, gesture) => change((draft) => (draft.name = name), gesture)}
        />
        <button class="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
          <small>{counted(entries.length, 'value')}</small>{' '}
          {open ? <ChevronDown size={13} /> : <ChevronRight size={13} />}
        </button>
        <IconButton
          icon={RefreshCw}
          command={{
            label: `Update ${preset.name} from the present values`,
            run: () => capture(Object.keys(preset.values)),
          }}
        />
        <IconButton
          icon={Trash2}
          command={{
            label: `Delete ${preset.name}`,
            run: () => session.edit((patch) => removeEntry(patch, 'presets', id)),
          }}
        />
      </div>
      {open && (
        <div class="details">
          {entries.slice(0, 500).map(([address, value]) => (
            <div key={address} class="entry">
              <span class="grow">{labelOf(address)}</span>
              <small>{quote(typeof value === 'number' ? Number(value.toPrecision(4)) : value)}</small>
              <IconButton
                icon={X}
                command={{
                  label: `Leave out ${labelOf(address)}`,
                  run: () => change((draft) => delete draft.values[address]),
                }}
              />
            </div>
          ))}
          <div class="bar">
            <button disabled={session.selection.value.length === 0} onClick={() => capture(selectedAddresses())}>
              Add the selected nodes
            </button>
          </div>
        </div>
      )}
    </>
  );
}
