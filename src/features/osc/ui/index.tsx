// OSC in the editor.
import type { EditorFeature } from '../../../editor/feature';
import type { Monitor } from '../../../editor/monitor';
import { onDemand } from '../../../editor/panels/on-demand';
import type { OscHub } from '../browser/hub';

const OscPanel = onDemand(async () => (await import('./osc-panel')).OscPanel);

export function oscUi(monitor: Monitor, hub: OscHub): EditorFeature {
  return { tabs: [{ name: 'OSC', Panel: () => <OscPanel hub={hub} monitor={monitor} /> }] };
}
