// The output window, and how the picture is laid on the projector's surface.
import { useSignal } from '@preact/signals';
import { MonitorUp } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import type { Range } from '../../../core/node/ports';
import { DEFAULT_STAGE } from '../../../core/patch/sections';
import { Slider } from '../../../editor/inspector/slider';
import type { Monitor } from '../../../editor/monitor';
import { say, sayRefusal } from '../../../editor/overlays';
import { Field } from '../../../editor/panels/parts';
import type { Session } from '../../../editor/session';
import type { Projector } from '../browser/projector';
import { RESOLUTIONS, sizeOf, type Projection } from '../projection';
import { PlayerButtons } from './player';
import { WarpPad } from './warp-pad';

const SHARE: Range = { min: 0, max: 1, slider: [0, 0.5] };
const SIDES = ['left', 'right', 'bottom', 'top'];
const RESOLUTION_LABELS: Record<Projection['resolution'], string> = {
  screen: 'The screen’s own',
  half: 'Half the screen’s',
  stage: 'The stage’s',
};
const INITIAL_MASK: Projection['mask'] = [
  [-0.7, -0.7],
  [0.7, -0.7],
  [0.7, 0.7],
  [-0.7, 0.7],
];
const DEFAULT_SCREEN = [1920, 1080] as const;

interface Props {
  session: Session;
  monitor: Monitor;
  projector: Projector;
  children?: ComponentChildren;
}

export function OutputPanel({ session, monitor, projector, children }: Props): VNode {
  const revision = useSignal(0);
  void [monitor.now.value, revision.value];
  const { projection, screen } = projector;
  const { mask, edges, corners, cutOut, feather, gamma, resolution } = projection;
  const stage = session.patch.value.stage ?? DEFAULT_STAGE;
  const adjust = (changes: Partial<Projection>): void => {
    projector.adjust(changes);
    revision.value++;
  };
  // The projection belongs to the machine, so the patch's undo does not cover it.
  const adjustWithUndo = (message: string, changes: Partial<Projection>, before: Partial<Projection>): void => {
    adjust(changes);
    say('info', message, { label: 'Undo', run: () => adjust(before) });
  };
  const toggleCard = (): void => {
    projector.showsTestCard = !projector.showsTestCard;
    revision.value++;
  };
  return (
    <div class="body score output">
      <div class="bar">
        {screen ? (
          <button onClick={() => projector.window.close()}>Close the output window</button>
        ) : (
          <button onClick={() => void projector.window.open().catch(sayRefusal)}>
            <MonitorUp size={14} /> Open an output window
          </button>
        )}
        <button
          class={projector.showsTestCard ? 'lit' : 'quiet'}
          aria-pressed={projector.showsTestCard}
          onClick={toggleCard}
        >
          Test card
        </button>
        <small class="grow meter">{screen && sizeOf(projection, stage, screen).join(' × ')}</small>
      </div>
      <div class="warp">
        <WarpPad projection={projection} stage={stage} screen={screen ?? DEFAULT_SCREEN} adjust={adjust} />
        <div class="placed">
          <small>
            Drag a corner, or nudge it with the arrow keys.
            {mask.length > 0 &&
              ' Press a small dot to give the mask a corner there, and double-click one to remove it.'}
            {!screen && ' It shows in the output window and in the player.'}
          </small>
          <div class="bar">
            <button
              disabled={!corners}
              onClick={() => adjustWithUndo('The corners are reset.', { corners: undefined }, { corners })}
            >
              Reset corners
            </button>
            <button
              onClick={() =>
                mask.length > 0
                  ? adjustWithUndo('The mask is removed.', { mask: [] }, { mask })
                  : adjust({ mask: INITIAL_MASK })
              }
            >
              {mask.length > 0 ? 'Remove mask' : 'Add a mask'}
            </button>
          </div>
        </div>
      </div>
      {mask.length > 0 && (
        <Field name="Mask">
          <select aria-label="What the mask hides" value={String(cutOut)} onChange={() => adjust({ cutOut: !cutOut })}>
            <option value="false">Hides the outside</option>
            <option value="true">Hides the inside</option>
          </select>
          <Slider
            label="Feather"
            prefix="feather"
            value={feather}
            range={SHARE}
            change={(value) => adjust({ feather: value })}
          />
        </Field>
      )}
      <Field name="Soft edges">
        {SIDES.map((side, index) => (
          <Slider
            key={side}
            label={`Soft ${side} edge`}
            prefix={side}
            value={edges[index] ?? 0}
            range={SHARE}
            change={(value) => adjust({ edges: edges.with(index, value) as unknown as Projection['edges'] })}
          />
        ))}
      </Field>
      {edges.some(Boolean) && (
        <Field name="Gamma">
          <Slider
            label="The projector’s gamma"
            value={gamma}
            range={{ min: 1, max: 3, slider: [1, 3] }}
            change={(value) => adjust({ gamma: value })}
          />
        </Field>
      )}
      <Field name="Resolution">
        <select
          aria-label="Resolution of the output"
          value={resolution}
          onChange={({ currentTarget: { value } }) => adjust({ resolution: value as Projection['resolution'] })}
        >
          {RESOLUTIONS.map((each) => (
            <option key={each} value={each}>
              {RESOLUTION_LABELS[each]}
            </option>
          ))}
        </select>
      </Field>
      <PlayerButtons session={session} />
      {children}
    </div>
  );
}
