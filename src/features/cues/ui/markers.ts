// Cues that have timestamps, as the markers of the timeline's panel.
import type { Patch } from '../../../core/patch/schema';
import type { MarkerEditing } from '../../timeline/ui';
import { addCue, changeCue, placeMarker, removeEntry } from '../edits';
import { inOrder } from '../sections';
import type { CueProps } from './props';

export function cueMarkers({ session, player }: CueProps): MarkerEditing {
  const list: MarkerEditing['list'] = (patch: Patch) =>
    inOrder(patch.cues)
      .flatMap(([id, { at, name, preset = '', waitsForGo = false }], index) =>
        at === undefined
          ? []
          : { id, at, waits: waitsForGo, name: name || patch.presets?.[preset]?.name || `Cue ${index + 1}` },
      )
      .toSorted((a, b) => a.at - b.at);
  return {
    list,
    add: (draft, at) => placeMarker(draft, addCue(draft, {}), at),
    move: placeMarker,
    menu(id) {
      const waits = Boolean(session.patch.value.cues?.[id]?.waitsForGo);
      return [
        { label: 'Jump to it', run: () => session.show.press(`/cue/${id}`, 1) },
        {
          label: 'Wait there for Go',
          checked: waits,
          run: () => session.edit((draft) => changeCue(draft, id, { waitsForGo: !waits || undefined })),
        },
        {
          label: 'Delete its cue',
          hint: 'edit it in Cues',
          run: () => session.edit((draft) => removeEntry(draft, 'cues', id)),
        },
      ];
    },
    awaited: () =>
      player.list.awaited === undefined
        ? undefined
        : list(session.patch.peek()).find(({ id }) => id === player.list.awaited)?.name,
  };
}
