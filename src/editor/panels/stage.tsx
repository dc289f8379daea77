// The picture, and the transport under it.
import { Maximize, Pause, Play, RotateCcw } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { fillScreen } from '../../core/browser/full-screen';
import { subpatchOf, nodeOf } from '../../core/patch/schema';
import { DEFAULT_STAGE } from '../../core/patch/sections';
import { UNIT } from '../../core/show/knobs';
import type { Board } from '../canvas/board';
import type { Commands } from '../commands';
import { Slot, type SlotProps } from '../feature';
import { Slider } from '../inspector/slider';
import { hintOf, type Command } from '../keys';
import type { Monitor } from '../monitor';
import type { Session } from '../session';
import { Costliest, Meter } from './meter';
import { IconButton, Mount } from './parts';

export interface StageProps {
  picture: HTMLCanvasElement;
  session: Session;
  monitor: Monitor;
  board: Board;
  commands: Commands;
}

export function Stage({
  picture,
  session,
  monitor,
  board,
  commands,
  inControls,
}: StageProps & Partial<SlotProps>): VNode {
  const { level, blackout, frozen } = monitor.master.value;
  const trackLevel = monitor.trackLevel.value;
  const frame = useRef<HTMLDivElement>(null);
  const patch = session.patch.value;
  const [width, height] = patch.stage ?? DEFAULT_STAGE;
  const paused = monitor.paused.value;
  const [, [chipNotice] = []] =
    [...monitor.notices.value].find(
      ([id, [notice]]) =>
        notice?.chip && notice.action && !monitor.idle.value.has(id) && !subpatchOf(patch, nodeOf(patch, id)),
    ) ?? [];
  const restart = (): void => monitor.restart();
  return (
    <section class="stage" aria-label="Output">
      <div ref={frame} class="frame" style={{ '--aspect': width / height }}>
        <Mount element={picture} name="picture" />
        <Slot name="overPicture" inControls={inControls} />
        <div class="remarks">
          {chipNotice && (
            <button class="chip" title={chipNotice.message} onClick={() => chipNotice.action?.run()}>
              {chipNotice.chip} · {chipNotice.action?.label}
            </button>
          )}
          <Costliest session={session} monitor={monitor} board={board} />
        </div>
      </div>
      <div class="transport">
        <IconButton
          icon={paused ? Play : Pause}
          command={{ label: paused ? 'Play' : 'Pause', run: () => (monitor.paused.value = !paused) }}
        />
        <IconButton icon={RotateCcw} command={{ label: 'Restart', run: restart }} />
        <div class="switches">
          <Slot name="transport" inControls={inControls} />
        </div>
        <Slider
          label="Master"
          prefix={trackLevel < 0.995 ? `${trackLevel.toFixed(2)} × master` : 'master'}
          target="/master"
          value={Number(level.toFixed(2))}
          range={UNIT}
          change={(to) => session.show.master.set({ level: to })}
        />
        {toggleButton(commands.freeze, '/freeze', frozen)}
        {toggleButton(commands.blackout, '/blackout', blackout)}
        <Meter session={session} monitor={monitor} />
        {document.fullscreenEnabled && (
          <IconButton icon={Maximize} command={{ label: 'Full screen', run: () => fillScreen(frame.current) }} />
        )}
      </div>
    </section>
  );
}

function toggleButton(command: Command, target: string, on: boolean): VNode {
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
