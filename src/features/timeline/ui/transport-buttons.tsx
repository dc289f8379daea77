// Rewind and play, for the panel and for the controls view.
import { Pause, Play, SkipBack } from 'lucide-preact';
import type { VNode } from 'preact';
import { Slider } from '../../../editor/inspector/slider';
import type { Monitor } from '../../../editor/monitor';
import './timeline.css';
import type { Workspace } from './workspace';

interface Props {
  workspace: Workspace;
  monitor: Monitor;
}

export function TransportButtons({ workspace, monitor }: Props): VNode {
  const {
    isPlaying,
    player: { isControllable },
  } = workspace;
  const label = isPlaying ? 'Pause the timeline' : 'Play the timeline';
  void monitor.now.value;
  return (
    <>
      <button
        class="quiet icon"
        aria-label="Rewind the timeline"
        title="Rewind (F7)"
        data-target="/timeline/rewind"
        disabled={!isControllable}
        onClick={() => workspace.locate(0)}
      >
        <SkipBack size={15} />
      </button>
      <button
        class="icon"
        aria-label={label}
        title={`${label} (F8)`}
        data-target="/timeline/play"
        disabled={!isControllable}
        onClick={() => workspace.togglePlaying()}
      >
        {isPlaying ? <Pause size={15} /> : <Play size={15} />}
      </button>
    </>
  );
}

export function CompactTransport({ workspace, monitor }: Props): VNode {
  const { seconds, length } = workspace.player;
  void monitor.now.value;
  return (
    <div class="compact-transport" role="group" aria-label="Timeline">
      <TransportButtons workspace={workspace} monitor={monitor} />
      <Slider
        label="Position of the timeline"
        prefix="timeline"
        target="/timeline/position"
        value={Number(seconds.toFixed(1))}
        range={{ min: 0, slider: [0, length || 1], unit: 's' }}
        change={(to) => workspace.locate(to)}
      />
    </div>
  );
}
