// The Output tab: the windows, and the selected surface's shape. The rest of a venue is in its own sheet.
import type { ComponentChildren, VNode } from 'preact';
import { Field } from '../../../editor/panels/parts';
import { drawnSize } from '../venue';
import { DisplayPad } from './display-pad';
import { Gamma, Resolution } from './display-settings';
import type { VenueEditing } from './editing';
import { Select } from './fields';
import { PlayerButtons } from './player';
import { ShapeButtons, EdgeSettings } from './shape-settings';
import { VenueChoice, WindowButtons } from './venue-bar';
import { showVenueSheet } from './venue-sheet';
import './venue.css';

export function OutputPanel({ editing, children }: { editing: VenueEditing; children?: ComponentChildren }): VNode {
  const { surface, display, displayIndex, store } = editing;
  const { displays } = editing.venue.value;
  const pixels = editing.pixelsOf(displayIndex);
  const isOpen = editing.projector.displays.find(displayIndex) !== undefined;
  return (
    <div class="body score output">
      <div class="venue-part" onKeyDown={editing.onKeyDown}>
        <div class="bar">
          <WindowButtons editing={editing} />
          <small class="grow meter">{isOpen && drawnSize(display, editing.stage, pixels).join(' × ')}</small>
        </div>
        <Field name="Venue">
          <VenueChoice editing={editing} />
          <button title="Displays, surfaces, blends and camera alignment" onClick={() => showVenueSheet(editing)}>
            Edit…
          </button>
        </Field>
        {store.fault && <small role="alert">{store.fault} It is kept as it is, and a plain venue stands in.</small>}
        <div class="warp">
          <DisplayPad editing={editing} display={displayIndex} />
          <div>
            {displays.length > 1 && (
              <Select
                label="Display"
                value={String(displayIndex)}
                options={displays.map(({ name }, index) => [String(index), name])}
                change={(index) => editing.select(Number(index))}
              />
            )}
            <small>
              Drag a corner, or nudge it with the arrow keys.
              {surface &&
                surface.mask.length > 0 &&
                ' Press a small dot to give the mask a corner there, and double-click one to remove it.'}
              {!isOpen && ' It shows in the output window and in the player.'}
            </small>
            {surface && <ShapeButtons {...{ editing, surface }} />}
          </div>
        </div>
        {surface && <EdgeSettings {...{ editing, surface }} />}
        {surface?.edges.some(Boolean) && <Gamma editing={editing} />}
        <Resolution editing={editing} />
      </div>
      <PlayerButtons session={editing.session} />
      {children}
    </div>
  );
}
