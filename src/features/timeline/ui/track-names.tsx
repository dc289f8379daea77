// The names and buttons beside the tracks that are in view, and the menu that adds a track.
import { ChevronsDownUp, ChevronsUpDown, Eye, EyeOff, Plus, Trash2, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { nameOf } from '../../../core/node/names';
import { scopeOf, nodeOf, splitAddress } from '../../../core/patch/schema';
import type { Monitor } from '../../../editor/monitor';
import { positionBelow, showMenu, type MenuItem } from '../../../editor/overlays';
import { IconButton, SeverityIcon } from '../../../editor/panels/parts';
import { labelOf } from '../../../editor/words';
import { removeTrack, setMuted } from '../edits';
import { MASTER_TRACK, TEMPO_TRACK } from '../sections';
import type { PanelState } from './panel-state';

export function TrackNames({ state, monitor }: { state: PanelState; monitor: Monitor }): VNode {
  const { workspace } = state;
  const { session } = workspace;
  return (
    <>
      {state.lanesInView.value.map(({ target, names: [owner, own], track, warning, top, height }) => {
        const name = `${owner} ${own}`.trim();
        const holder = monitor.now.value >= 0 && !track.muted ? session.show.live.holder(target) : undefined;
        const isTall = state.tall.value.has(target);
        const reveal = (): void => {
          const { node } = splitAddress(target);
          workspace.currentTrack.value = target;
          if (!nodeOf(session.patch.value, node)) return;
          session.enter(scopeOf(node));
          session.select([node]);
        };
        return (
          <div
            key={target}
            class="track"
            style={{ top: `${top}px`, height: `${height}px` }}
            aria-current={target === state.currentLane?.target}
            data-muted={track.muted}
          >
            <button class="quiet grow" title={warning ?? name} onClick={reveal}>
              {warning && <SeverityIcon severity="warning" />}
              {owner && <small>{owner}</small>} <span>{own}</span>
            </button>
            {holder && !holder.isTrack && (
              <button
                class="chip"
                aria-label={`Give ${name} back to its track`}
                title={`${holder.name} has taken this over. Press to give it back.`}
                onClick={() => session.show.release(target)}
              >
                {holder.name} <X size={11} />
              </button>
            )}
            <div class="buttons">
              <IconButton
                icon={track.muted ? EyeOff : Eye}
                command={{
                  label: `${track.muted ? 'Unmute' : 'Mute'} ${name}`,
                  run: () => workspace.edit((draft) => setMuted(draft, target, !track.muted)),
                }}
              />
              <IconButton
                icon={isTall ? ChevronsDownUp : ChevronsUpDown}
                command={{
                  label: `Show ${name} ${isTall ? 'smaller' : 'taller'}`,
                  run: () => state.toggleTall(target),
                }}
              />
              <IconButton
                icon={Trash2}
                command={{
                  label: `Remove the track of ${name}`,
                  run: () => workspace.edit((draft) => removeTrack(draft, target)),
                }}
              />
            </div>
          </div>
        );
      })}
    </>
  );
}

export function AddTrack({ state: { workspace } }: { state: PanelState }): VNode {
  const { session } = workspace;
  const offer = (event: Event): void => {
    const patch = session.patch.value;
    const itemsOf = (entries: [target: string, label: string][]): MenuItem[] =>
      entries.flatMap(([target, label]) =>
        workspace.portOf(target) && !patch.timeline?.tracks?.[target]
          ? { label, run: () => workspace.addTrack(target) }
          : [],
      );
    const ofNodes = session.selection.value.slice(0, 8).map((id) => ({
      title: nameOf(nodeOf(patch, id) ?? { type: id }),
      items: itemsOf(
        session.show.names(id).map((param) => [`${id}.${param}`, labelOf(param, workspace.portOf(`${id}.${param}`))]),
      ),
    }));
    showMenu(positionBelow(event), ...ofNodes, {
      title: ofNodes.length > 0 ? 'The show' : 'Select a node, to be offered its parameters',
      items: itemsOf([
        [MASTER_TRACK, 'Master'],
        [TEMPO_TRACK, 'Tempo'],
      ]),
    });
  };
  return (
    <button class="quiet" aria-haspopup="menu" onClick={offer}>
      <Plus size={14} /> Track
    </button>
  );
}
