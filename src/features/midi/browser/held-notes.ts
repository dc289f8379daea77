// The notes that are down on each device, so that they can be let go when it cannot do that itself.

const NOTE_OFF = 0x80;
const NOTE_ON = 0x90;
const CONTROLLER = 0xb0;
/** All Sound Off, and All Notes Off with the four changes of mode that imply it. */
const ENDS_NOTES = [120, 123, 124, 125, 126, 127];

export class HeldNotes {
  /** The message that would end each. */
  readonly #offs = new Map<string, Map<string, number[]>>();

  get devices(): string[] {
    return [...this.#offs.keys()];
  }

  /** Returns the note-offs that the message stands for. */
  hear(device: string, [status = 0, first = 0, second = 0]: Iterable<number>): number[][] {
    const type = status & 0xf0;
    const off = NOTE_OFF | (status & 15);
    const offs = this.#offs.get(device) ?? new Map<string, number[]>();
    if (type === NOTE_ON && second > 0) this.#offs.set(device, offs.set(`${off}/${first}`, [off, first, 0]));
    else if (type === NOTE_ON || type === NOTE_OFF) offs.delete(`${off}/${first}`);
    const endsNotes = type === CONTROLLER && ENDS_NOTES.includes(first) && second === 0;
    return endsNotes ? this.of(device).filter(([each]) => each === off) : [];
  }

  of(device: string): number[][] {
    return [...(this.#offs.get(device)?.values() ?? [])];
  }
}
