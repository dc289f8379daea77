// What a Shadertoy needs from the CPU: its clocks, the mouse, the keyboard and its pictures.
import type { Process, Definition } from '../../../core/node/definition';
import { FloatsFeed } from '../../../core/node/floats-feed';
import { Memo } from '../../../core/node/memo';
import type { Vector, Values } from '../../../core/node/values';
import type { Keyboard, Pointer } from '../../input/devices';
import { CLOCK_UNIFORMS, clocksAt, pictureSizes } from '../isf/process';
import { KEY_CODES, type ToyChannel } from './channels';
import { channelTitle, settingsOfChannel, type ChannelSource } from './tabs';

/** `usesMouse` says whether any tab reads `iMouse`. */
export function toyProcess(
  channels: readonly ToyChannel[],
  usesMouse: boolean,
): Pick<Definition, 'uniforms' | 'pictures' | 'create'> {
  const filePorts = channels.map(({ port }) => `${port}File`);
  const create: Definition['create'] = ({ devices }): Process => {
    const files = Object.fromEntries(filePorts.map((port) => [port, devices.image()]));
    const keys = new FloatsFeed(KEY_CODES, 3);
    const mouse = usesMouse ? new ToyMouse(devices.pointer()) : undefined;
    let keyboard: Keyboard | undefined;
    let frame = 0;
    const withSource = (inputs: Values, wanted: ChannelSource): ToyChannel[] =>
      channels.filter(({ port }) => settingsOfChannel(inputs, port).source === wanted);
    return {
      feeds: { ...files, keys },
      step: (inputs) => {
        for (const [port, feed] of Object.entries(files)) feed.load(inputs[port] as string);
        if (withSource(inputs, 'keyboard').length > 0) writeKeys(keys.write(), (keyboard ??= devices.keyboard()));
        return {
          ...clocksAt(frame++, devices),
          '0mouse': mouse?.step(inputs.mouse as Vector, inputs.pressed === true) ?? [0, 0, 0, 0],
        };
      },
      needs: () => pictureSizes(files),
      reset: () => {
        frame = 0;
        keys.write().fill(0);
      },
      dispose: () => {
        mouse?.dispose();
        keyboard?.dispose();
      },
      notice: (inputs) => {
        const missing = withSource(inputs, 'file').find(({ port }) => !inputs[`${port}File`]);
        return (
          missing && {
            severity: 'warning',
            message: `${channelTitle(missing.tab, missing.number)} reads a picture. Choose its file.`,
          }
        );
      },
    };
  };
  return { create, pictures: [...filePorts, 'keys'], uniforms: { ...CLOCK_UNIFORMS, '0mouse': 'vec4' } };
}

/** The three rows say whether each key is down, whether it has just been pressed, and whether it is toggled on. */
function writeKeys(texels: Float32Array, keyboard: Keyboard): void {
  const { held, pressed } = keyboard.readCodes();
  const start = (row: number, code: number): number => 4 * (row * KEY_CODES + (code % KEY_CODES));
  const set = (row: number, code: number, value: number): unknown =>
    texels.fill(value, start(row, code), start(row, code) + 4);
  texels.fill(0, 0, start(2, 0));
  for (const code of [...held, ...pressed]) set(0, code, 1);
  for (const code of pressed) {
    set(1, code, 1);
    set(2, code, 1 - (texels[start(2, code)] as number));
  }
}

/** Follows a drag on the picture, or the node's own inputs, whichever moved last. */
class ToyMouse {
  readonly #pointer: Pointer;
  readonly #knob = new Memo();
  #place = [0, 0];
  #click = [0, 0];
  #wasDown = false;

  constructor(pointer: Pointer) {
    this.#pointer = pointer;
  }

  /**
   * Returns the place and the place of the last click, from 0 to 1. The click's x is negative unless the button is
   * down, and its y unless it has just gone down.
   */
  step(knob: Vector, isPressed: boolean): number[] {
    const { x, y, held, presses } = this.#pointer.read();
    const isDragged = held || presses > 0;
    if (this.#knob.differs(knob)) this.#place = knob.slice(0, 2);
    if (isDragged) this.#place = [(x + 1) / 2, (y + 1) / 2];
    const isDown = isDragged || isPressed;
    const isClicked = isDown && !this.#wasDown;
    if (isClicked) this.#click = this.#place;
    this.#wasDown = isDown;
    const [clickX = 0, clickY = 0] = this.#click;
    return [...this.#place, isDown ? Math.max(clickX, 1e-6) : -clickX, isClicked ? clickY : -clickY];
  }

  dispose(): void {
    this.#pointer.dispose();
  }
}
