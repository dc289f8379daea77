// Presets, cues and metasurfaces in the editor.
import type { EditorFeature } from '../../../editor/feature';
import { onDemand } from '../../../editor/panels/on-demand';
import { TERRAIN_NODE, METASURFACE_NODE } from '../cue-player';
import { pastePresets } from '../edits';
import { CueButtons } from './buttons';
import { listenToCueKeys } from './keys';
import './cues.css';
import type { CueListProps } from './props';

export { cueMarkers } from './markers';

const PresetPanel = onDemand(async () => (await import('./preset-panel')).PresetPanel);
const CuePanel = onDemand(async () => (await import('./cue-panel')).CuePanel);
const SurfacePad = onDemand(async () => (await import('./surface-pad')).SurfacePad);

export function cuesUi(props: CueListProps): EditorFeature {
  const { list } = props.player;
  // A presenter's clicker sends Page Down and Page Up.
  const go = { label: 'Go', group: 'Show', keys: ['mod+enter', 'pagedown'], once: true, run: (): void => list.go() };
  const back = { ...go, label: 'Back', keys: ['mod+shift+enter', 'pageup'], run: (): void => list.back() };
  listenToCueKeys(props.session);
  return {
    commands: [go, back],
    tabs: [
      { name: 'Presets', usesSelection: true, Panel: () => <PresetPanel {...props} /> },
      { name: 'Cues', Panel: () => <CuePanel {...props} commands={{ go, back }} /> },
    ],
    slots: { controls: () => <CueButtons {...props} /> },
    nodeParts: [
      {
        types: [METASURFACE_NODE, TERRAIN_NODE],
        inControls: true,
        Part: ({ id }) => <SurfacePad {...props} id={id} />,
      },
    ],
    pasteExample: pastePresets,
  };
}
