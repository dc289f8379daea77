// LEDs in the editor: the twin and the placement over the picture, an output's panel, and layout files.
import { computed } from '@preact/signals';
import type { VNode } from 'preact';
import { activeNodes } from '../../../core/compile/flatten';
import { LONGEST_TABLE } from '../../../core/node/params';
import { isScreen } from '../../../core/node/wiring';
import { setParam } from '../../../core/patch/edits';
import { tooLarge } from '../../../core/patch/read';
import { splitAddress } from '../../../core/patch/schema';
import type { SlotProps, EditorFeature } from '../../../editor/feature';
import { textOf, chooseFile } from '../../../editor/file-io';
import type { Monitor } from '../../../editor/monitor';
import { onDemand } from '../../../editor/panels/on-demand';
import type { Session } from '../../../editor/session';
import type { LedOutputs } from '../browser/outputs';
import type { TwinPicture } from '../browser/twin-picture';
import { isLedOutput } from '../devices';
import './leds.css';

import { LedUiState } from './state';

const TwinPane = onDemand(async () => (await import('./twin-pane')).TwinPane);
const Placement = onDemand(async () => (await import('./placement')).Placement);
const ShowModels = onDemand(async () => (await import('./show-models')).ShowModels);
const LampPanel = onDemand(async () => (await import('./lamp-panel')).LampPanel);
const LedPanel = onDemand(async () => (await import('./led-panel')).LedPanel);

export function ledsUi(session: Session, monitor: Monitor, ledOutputs: LedOutputs, twin: TwinPicture): EditorFeature {
  const state = new LedUiState(session, monitor, ledOutputs, twin);
  const view = computed(() => {
    const outputs = activeNodes(session.patch.value, session.catalog, isLedOutput);
    const hasScreen = activeNodes(session.patch.value, session.catalog, isScreen).length > 0;
    const selected = outputs.find((id) => session.selection.value.includes(id));
    const shown = state.learning.value?.node ?? selected ?? outputs[0];
    return { selected, shown, hasScreen, showsTwin: state.showsTwin.value || !hasScreen };
  });

  const OverPicture = ({ inControls }: SlotProps): VNode | null => {
    const { selected, shown, showsTwin } = view.value;
    if (shown !== undefined && showsTwin)
      return <TwinPane state={state} node={shown} canLightLed={!inControls && !session.locked.value} />;
    return selected && !state.outputOf(selected)?.wiring.lamps ? (
      <Placement state={state} session={session} monitor={monitor} node={selected} />
    ) : null;
  };
  const TwinSwitch = (): VNode | null => {
    const { shown, hasScreen, showsTwin } = view.value;
    return shown && hasScreen ? (
      <button class="chip" aria-pressed={showsTwin} onClick={() => (state.showsTwin.value = !showsTwin)}>
        Twin
      </button>
    ) : null;
  };
  return {
    slots: { overPicture: OverPicture, transport: TwinSwitch },
    nodeParts: [
      { types: ['layout/file'], Part: ({ id }) => <ShowModels key={id} {...{ session, id }} /> },
      {
        types: ['output/lamps'],
        replacesInfo: true,
        Part: ({ id }) => <LampPanel key={id} {...{ session, monitor, state, id }} />,
      },
      {
        types: ['output/leds'],
        replacesInfo: true,
        Part: ({ id }) => <LedPanel {...{ session, monitor, state, id }} />,
      },
    ],
    control: ({ port, address, value }) =>
      port.kind === 'text' && port.table ? (
        <button class="wide" onClick={() => chooseWiringTable(session, address)}>
          {value ? `${(value as string).trim().split('\n').length - 1} rows. Import another…` : 'Import…'}
        </button>
      ) : undefined,
  };
}

function chooseWiringTable(session: Session, address: string): void {
  const { node, param } = splitAddress(address);
  chooseFile('.csv,.tsv,.txt', async (file) => {
    if (file.size > LONGEST_TABLE) throw tooLarge(file.name, file.size, LONGEST_TABLE);
    const { readWiringTable, writeWiringTable } = await import('../wiring-table');
    const table = writeWiringTable(readWiringTable(await textOf(file), file.name));
    session.edit((patch) => setParam(patch, node, param, table));
  });
}
