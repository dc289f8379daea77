// The timeline in the editor: whether it is shown, what is selected in it, and what turning a knob does.
import { signal, type Signal } from '@preact/signals';
import { tabSettings } from '../../../core/browser/settings';
import { definitionOf } from '../../../core/compile/definitions';
import type { Port } from '../../../core/node/ports';
import type { PlainValue } from '../../../core/node/values';
import type { Edit, Gesture } from '../../../core/patch/history';
import { splitAddress, type Patch } from '../../../core/patch/schema';
import { POINTER } from '../../../core/show/control-api';
import { showsControls } from '../../../editor/controls/controls-view';
import type { Session } from '../../../editor/session';
import { SOUND_FILE_NODE } from '../../sound/devices';
import { curveOf } from '../curve';
import { putKeys, setTimeline, type KeyIds } from '../edits';
import type { TimelinePlayer } from '../player';
import { Recording } from '../recording';
import { MASTER_TRACK, TEMPO_TRACK, type Key } from '../sections';
import { portOfTrack, TEMPO_PORT } from '../targets';
import { keyOf } from '../thinning';

const OPEN_KEY = 'timeline';

export class Workspace {
  readonly session: Session;
  readonly player: TimelinePlayer;
  readonly recording: Recording;
  readonly isOpen = signal(tabSettings.read(OPEN_KEY) === true);
  readonly isRecording = signal(false);
  readonly selection = signal<KeyIds>(new Map());
  /** The track that the keyboard works on. */
  readonly currentTrack = signal<string | undefined>(undefined);
  /** All that one pass records is one undo step. */
  #pass: Gesture = {};
  readonly #tempoGesture: Gesture = {};

  /** The timeline is to be paused in the next frame, once it has found the place of its file. */
  #pausesNext = false;
  readonly #patchIsPaused: Signal<boolean>;

  constructor(session: Session, player: TimelinePlayer, patchIsPaused: Signal<boolean>) {
    this.#patchIsPaused = patchIsPaused;
    const { show } = session;
    this.session = session;
    this.player = player;
    this.recording = new Recording(show, player, (edit) => session.edit(edit, this.#pass));
    session.takeParameter = (address, value, gesture) => this.#takeParameter(address, value, gesture);
    session.isRecorded = (address) => this.recording.takes.has(address);
    show.onPlayed = (address, value, by) => {
      if (address === TEMPO_TRACK) this.#setTempo(value as number);
      else if (this.isRecording.peek() && (this.isPlaying || this.#hasTrack(address)))
        this.recording.played(address, value, by);
      else if (by === POINTER && this.#makesKeys && this.#hasTrack(address) && this.portOf(address)?.kind === 'event')
        this.addKey(address, player.seconds);
    };
    let wasPlaying = false;
    player.onMove = (movements) => {
      this.recording.moved(movements, this.isPlaying);
      if (this.#pausesNext) player.setPlaying(false);
      this.#pausesNext = false;
      if (player.isPlaying !== wasPlaying || movements.some(({ kind }) => kind !== 'played')) this.#pass = {};
      wasPlaying = player.isPlaying;
    };
    player.onOpened = () => {
      this.recording.takes.clear();
      this.isRecording.value = false;
      this.selection.value = new Map();
    };
    session.beforeLeaving.add(() => this.recording.finishAll());
    session.locked.subscribe((locked) => locked && (this.isRecording.value = false));
    this.isOpen.subscribe((isOpen) => tabSettings.write(OPEN_KEY, isOpen || undefined));
    for (const type of ['pointerdown', 'pointerup', 'pointercancel'])
      addEventListener(type, () => (this.recording.isPointerDown = type === 'pointerdown'), { capture: true });
  }

  /** The timeline also stands still while the whole patch is paused. */
  get isPlaying(): boolean {
    return this.player.isPlaying && !this.#patchIsPaused.value;
  }

  portOf(target: string): Port | undefined {
    return portOfTrack(this.session.show.live, target);
  }

  setOpen(isOpen: boolean): void {
    this.isOpen.value = isOpen;
    // Nothing records out of sight.
    if (!isOpen) this.setRecording(false);
  }

  setRecording(isRecording: boolean): void {
    if (isRecording && this.session.refuseIfReadOnly()) return;
    if (isRecording) this.edit(() => {});
    this.recording.finishAll();
    this.#pass = {};
    this.isRecording.value = isRecording;
    this.isOpen.value ||= isRecording;
  }

  togglePlaying(): void {
    const playing = !this.isPlaying;
    if (playing) this.#patchIsPaused.value = false;
    if (playing && !this.session.patch.value.timeline) this.edit(() => {});
    this.session.show.press('/timeline/play', Number(playing));
  }

  locate(seconds: number): void {
    if (!this.session.patch.value.timeline && this.session.canEdit) this.edit(() => {});
    this.session.show.press('/timeline/position', Math.max(0, seconds));
  }

  /** Edits the patch, and first gives it a timeline if it has none. That follows its sound file, if it has just one. */
  edit(edit: Edit, gesture?: Gesture): void {
    const patch = this.session.patch.value;
    const sounds = Object.keys(patch.nodes).filter(
      (id) => patch.nodes[id]?.type === SOUND_FILE_NODE && !patch.nodes[id].bypass,
    );
    const clock = sounds.length === 1 ? `${sounds[0]}.position` : undefined;
    this.session.edit((draft) => {
      if (!draft.timeline) setTimeline(draft, { clock, beatsPerBar: 4 });
      edit(draft);
    }, gesture);
    if (!patch.timeline && this.session.patch.value.timeline && !clock) this.player.setPlaying(false);
  }

  /** Gives a parameter a track, with its present value as a key. A cursor's x and y get one each. */
  addTrack(target: string): void {
    const { patch, catalog } = this.session;
    const { node, param } = splitAddress(target);
    const { x, y } = definitionOf(patch.value, catalog, node)?.inputs ?? {};
    const targets = x && y && /^[xy]$/.test(param) ? [`${node}.x`, `${node}.y`] : [target];
    const isFirst = Object.keys(patch.value.timeline?.tracks ?? {}).length === 0;
    const at = target === TEMPO_TRACK || !patch.value.timeline ? 0 : this.player.seconds;
    this.setOpen(true);
    this.edit((draft) => {
      for (const each of targets.filter((other) => !this.#hasTrack(other, patch.value)))
        putKeys(
          draft,
          each,
          this.portOf(each)?.kind === 'event' ? [] : [keyOf({ at, value: this.#presentValue(each) })],
        );
    });
    for (const each of targets) this.session.show.release(each);
    this.currentTrack.value = target;
    // The next turn of the knob is to make a key.
    if (isFirst && this.session.patch.value.timeline) this.#pausesNext = true;
  }

  /** Without a value, the key leaves the track as it is at that time. */
  addKey(target: string, at: number, value?: PlainValue): void {
    const track = this.session.patch.value.timeline?.tracks?.[target];
    const port = this.portOf(target);
    if (!track || !port) return;
    const curve = curveOf(track, port);
    const isHeldByHand =
      this.session.show.live.holder(target)?.isTrack !== true && !target.startsWith('/') && !track.muted;
    const usual =
      port.kind === 'event'
        ? 1
        : curve.keys.length === 0 || isHeldByHand
          ? this.#presentValue(target)
          : curve.valueAt(at);
    const ease = curve.keys[curve.indexAt(at)]?.ease;
    this.#putKey(target, { ...keyOf({ at, value: value ?? usual }), ...(ease && { ease }) });
  }

  get #makesKeys(): boolean {
    return this.isOpen.peek() && !showsControls.peek() && !this.isPlaying && this.session.canEdit;
  }

  /** The tempo's own controls change the key of its track that is in force. */
  #setTempo(bpm: number): void {
    const curve = curveOf(this.session.patch.peek().timeline?.tracks?.[TEMPO_TRACK] ?? { keys: {} }, TEMPO_PORT);
    const key = curve.keys[Math.max(0, curve.indexAt(this.player.seconds))];
    const value = Number(bpm.toFixed(2));
    if (key && key.value !== value)
      this.edit((draft) => putKeys(draft, TEMPO_TRACK, [{ at: key.at, value }]), this.#tempoGesture);
  }

  #presentValue(target: string): PlainValue {
    const { live, tempo } = this.session.show;
    return target === MASTER_TRACK ? 1 : target === TEMPO_TRACK ? Number(tempo.bpm.toFixed(2)) : live.value(target);
  }

  #hasTrack(target: string, { timeline }: Patch = this.session.patch.peek()): boolean {
    return timeline?.tracks?.[target] !== undefined;
  }

  #putKey(target: string, key: Key, gesture?: Gesture): void {
    let ids: string[] = [];
    this.edit((draft) => (ids = putKeys(draft, target, [key])), gesture);
    this.session.show.release(target);
    this.selection.value = new Map([[target, new Set(ids)]]);
    this.currentTrack.value = target;
  }

  /** At rest, with the panel in view, a knob makes a key. Otherwise it takes over from its track, and may be recorded. */
  #takeParameter(address: string, value: unknown, gesture: Gesture | undefined): boolean {
    const { session, player } = this;
    const track = session.patch.peek().timeline?.tracks?.[address];
    const isRecorded = this.isRecording.peek() && this.isPlaying;
    if (!this.portOf(address) || !(isRecorded || (track && !track.muted))) return false;
    const { node, param } = splitAddress(address);
    if (this.#makesKeys) this.#putKey(address, { at: player.seconds, value }, gesture);
    else session.show.setParam(node, param, value, POINTER);
    return true;
  }
}
