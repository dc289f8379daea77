// LED outputs for `fieldwork check`, which build their wiring and send nothing.
import type { Layout } from '../../../core/node/values';
import type { LedDevices } from '../devices';
import type { Wiring } from '../wired-strips';
import { wiringFault, unwiredWarning } from '../wiring-notices';

export function checkingOutputs(): LedDevices['leds'] {
  const outputs = new Map<string, { wiring: Wiring; layout: Layout }>();
  return (node, buildWiring) => ({
    configure: (settings, layout) => void outputs.set(node, { wiring: buildWiring(settings, layout), layout }),
    show: () => {},
    notice() {
      const { wiring, layout } = outputs.get(node) ?? {};
      if (!wiring || !layout?.count) return undefined;
      const others = [...outputs].flatMap(([id, other]) => (id === node ? [] : other.wiring.streams));
      return wiringFault(wiring, others) ?? unwiredWarning(wiring, layout);
    },
    dispose: () => void outputs.delete(node),
  });
}
