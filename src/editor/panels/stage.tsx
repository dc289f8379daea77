// The picture, and the transport under it.
import { Maximize, Pause, Play, RotateCcw } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { flatten } from '../../core/compile/flatten';
import { fillScreen } from '../../core/browser/full-screen';
import type { Definition } from '../../core/node/definition';
import { DEFAULT_STAGE } from '../../core/patch/sections';
import { UNIT } from '../../core/show/knobs';
import type { Commands } from '../commands';
import { Slider } from '../inspector/slider';
import type { Inspecting } from '../inspector/socket-menu';
import { hintOf, type Command } from '../keys';
import { Placement } from '../../features/leds/ui/placement';
import { TwinPane } from '../../features/leds/ui/twin-pane';
import { RecordingChips } from '../../features/record/ui/chips';
import { definitionOf } from '../moves/wires';
import { Costliest, Meter } from './meter';
import { IconButton, Mount } from './parts';

interface Props {
  picture: HTMLCanvasElement;
  inspecting: Inspecting;
  commands: Commands;
  /** It is part of the controls view. */
  performing?: boolean;
}

export function Stage({ picture, inspecting, commands, performing }: Props): VNode {
  const { session, monitor, catalog, desk, projector } = inspecting;
  const { level, blackout, frozen } = desk.master.value;
  const frame = useRef<HTMLDivElement>(null);
  const patch = session.patch.value;
  const [width, height] = patch.stage ?? DEFAULT_STAGE;
  const paused = monitor.paused.value;
  const [, [camera] = []] =
    [...monitor.notices.value].find(
      ([id, [notice]]) =>
        notice?.action && !monitor.idle.value.has(id) && definitionOf(patch, catalog, id)?.role === 'camera',
    ) ?? [];
  const withRole = (role: Definition['role']): string[] =>
    Object.entries(flatten(patch, catalog).nodes).flatMap(([id, { type, bypass }]) =>
      catalog.get(type)?.role === role && !bypass ? id : [],
    );
  const [outputs, hasScreen] = [withRole('leds'), withRole('screen').length > 0];
  const selected = outputs.find((id) => session.selection.value.includes(id));
  const leds = desk.learning.value?.node ?? selected ?? outputs[0];
  const showsTwin = leds !== undefined && (desk.showsTwin.value || !hasScreen);
  const restart = (): void => monitor.restart();
  return (
    <section class="stage" aria-label="Output">
      <div ref={frame} class="frame" style={{ '--aspect': width / height }}>
        <Mount element={picture} name="picture" />
        <Mount element={projector.cover} name="cover" />
        {showsTwin ? (
          <TwinPane desk={desk} node={leds} lightsOne={!performing && !session.locked.value} />
        ) : (
          selected && <Placement desk={desk} session={session} monitor={monitor} node={selected} />
        )}
        <RecordingChips bench={inspecting} />
        <div class="remarks">
          {camera && (
            <button class="chip" title={camera.message} onClick={() => camera.action?.run()}>
              {camera.severity === 'info' ? 'Stand-in' : 'No camera'} · {camera.action?.label}
            </button>
          )}
          <Costliest bench={inspecting} />
        </div>
      </div>
      <div class="transport">
        <IconButton
          icon={paused ? Play : Pause}
          command={{ label: paused ? 'Play' : 'Pause', run: () => (monitor.paused.value = !paused) }}
        />
        <IconButton icon={RotateCcw} command={{ label: 'Restart', run: restart }} />
        {leds && hasScreen && (
          <button class="chip" aria-pressed={showsTwin} onClick={() => (desk.showsTwin.value = !showsTwin)}>
            Twin
          </button>
        )}
        <Slider
          label="Master"
          prefix="master"
          target="/master"
          value={Number(level.toFixed(2))}
          range={UNIT}
          change={(to) => desk.rig.master.set({ level: to })}
        />
        {switchFor(commands.freeze, '/freeze', frozen)}
        {switchFor(commands.blackout, '/blackout', blackout)}
        <Meter bench={inspecting} />
        {document.fullscreenEnabled && (
          <IconButton icon={Maximize} command={{ label: 'Full screen', run: () => fillScreen(frame.current) }} />
        )}
      </div>
    </section>
  );
}

function switchFor(command: Command, target: string, on: boolean): VNode {
  return (
    <button
      class={on ? 'chip alarm' : 'chip'}
      aria-pressed={on}
      data-target={target}
      title={hintOf(command)}
      onClick={() => command.run()}
    >
      {command.label}
    </button>
  );
}
