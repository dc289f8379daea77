// The notes that are down on each device, so that they can be released on All Notes Off or when it is unplugged.

const NOTE_OFF = 0x80;
const NOTE_ON = 0x90;
const CONTROLLER = 0xb0;
const SUSTAIN = 64;
/** All Sound Off, and All Notes Off with the four changes of mode that imply it. */
const ENDS_NOTES = [120, 123, 124, 125, 126, 127];

export class HeldNotes {
  /** By device and then by note, the note-off that would end each held note. */
  readonly #noteOffs = new Map<string, Map<string, number[]>>();

  get devices(): string[] {
    return [...this.#noteOffs.keys()];
  }

  /** Records a message. For All Notes Off and its like, returns a note-off for each note held on that channel. */
  track(device: string, [status = 0, first = 0, second = 0]: Iterable<number>): number[][] {
    const type = status & 0xf0;
    const off = NOTE_OFF | (status & 15);
    const offs = this.#noteOffs.get(device) ?? new Map<string, number[]>();
    if (type === NOTE_ON && second > 0) this.#noteOffs.set(device, offs.set(`${off}/${first}`, [off, first, 0]));
    else if (type === NOTE_ON || type === NOTE_OFF) offs.delete(`${off}/${first}`);
    // A pedal that is down when its device goes would hold every later note.
    if (type === CONTROLLER && first === SUSTAIN && second >= 64)
      this.#noteOffs.set(device, offs.set(`${status}/pedal`, [status, SUSTAIN, 0]));
    else if (type === CONTROLLER && first === SUSTAIN) offs.delete(`${status}/pedal`);
    const endsNotes = type === CONTROLLER && ENDS_NOTES.includes(first) && second === 0;
    return endsNotes ? this.noteOffsFor(device).filter(([each]) => each === off) : [];
  }

  noteOffsFor(device: string): number[][] {
    return [...(this.#noteOffs.get(device)?.values() ?? [])];
  }
}
