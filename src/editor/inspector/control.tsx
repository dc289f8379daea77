// The control for each kind of parameter.
import type { VNode } from 'preact';
import { useRef, useContext } from 'preact/hooks';
import { quote } from '../../core/node/params';
import type { Range } from '../../core/node/ports';
import { formatColour, parseColour, type Colour, type Vector } from '../../core/node/values';
import type { Gesture } from '../../core/patch/history';
import { EditorFeatures } from '../feature';
import { say } from '../overlays';
import type { ControlProps } from './control-props';
import { Slider } from './slider';
import { TextBox } from './text-box';

export function Control(props: ControlProps): VNode {
  const { label, port, address, value, change, press } = props;
  const featureControl = useContext(EditorFeatures)
    .map(({ control }) => control?.(props))
    .find(Boolean);
  if (featureControl) return featureControl;
  switch (port.kind) {
    case 'number':
    case 'count':
      return (
        <Slider
          label={label}
          value={value as number}
          range={port}
          change={change}
          costly={port.kind === 'count'}
          target={address}
        />
      );
    case 'vector':
      return (
        <>
          {(value as Vector).slice(0, port.flat ? 2 : 3).map((part, axis) => (
            <Slider
              label={`${label} ${'xyz'[axis]}`}
              prefix={'xyz'[axis]}
              target={`${address}.${'xyz'[axis]}`}
              value={part}
              range={{ ...port, unit: undefined }}
              change={(next, gesture) => change((value as Vector).with(axis, next), gesture)}
            />
          ))}
        </>
      );
    case 'colour':
    case 'field':
      return port.kind === 'colour' && port.numbers ? (
        <FourNumbers {...props} range={port.numbers} />
      ) : (
        <ColourControl {...props} />
      );
    case 'boolean':
      return (
        <input
          type="checkbox"
          role="switch"
          data-target={address}
          aria-label={label}
          checked={value === true}
          onChange={() => change(!value)}
        />
      );
    case 'choice':
      return (
        <select
          aria-label={label}
          data-target={address}
          value={value as string}
          onChange={(event) => change(event.currentTarget.value)}
        >
          {port.options.map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      );
    case 'text': {
      const onText = (text: string, gesture: Gesture, base: string): void =>
        port.multiline ? props.retype(base, text, gesture) : change(text, gesture);
      return (
        <TextBox
          label={label}
          value={value as string}
          change={onText}
          multiline={port.multiline}
          takes={port.commitsOnFinish ? 'on leaving' : port.rate === 'structural' ? 'after a pause' : 'at once'}
        />
      );
    }
    case 'asset':
      return (
        <button class="wide" aria-label={`${label}: ${value || 'choose'}`} onClick={press}>
          <span class="grow">{value || `Choose ${/^[ai]/.test(port.media) ? 'an' : 'a'} ${port.media} file…`}</span>
        </button>
      );
    case 'any':
    case 'points':
    case 'rule':
    case 'layout':
    case 'scene':
      return <div class="wire">Not wired</div>;
    case 'event':
      return (
        <button data-target={address} onClick={press}>
          {label}
        </button>
      );
  }
}

function FourNumbers({ label, address, value, change, range }: ControlProps & { range: Range }): VNode {
  return (
    <div class="four">
      {(value as Colour).map((part, axis) => (
        <Slider
          label={`${label} ${'xyzw'[axis]}`}
          prefix={'xyzw'[axis]}
          target={`${address}.${'rgba'[axis]}`}
          value={part}
          range={range}
          change={(next, gesture) => change((value as Colour).with(axis, next), gesture)}
        />
      ))}
    </div>
  );
}

function ColourControl({ label, address, value, change }: ControlProps): VNode {
  const [red, green, blue, alpha] = value as Colour;
  const hex = formatColour([red, green, blue, 1]);
  const fitsHex = String(parseColour(hex)) === String([red, green, blue, 1]);
  const pickGesture = useRef<Gesture>({});
  // Picking a colour for something transparent would otherwise seem to do nothing.
  const pick = (text: string, gesture: Gesture): void => {
    const picked = parseColour(text);
    if (!picked) return say('warning', `${label} takes a colour such as #ff8800, not ${quote(text)}.`);
    const keepsAlpha = text.replace(/[#\s]/g, '').length % 3 === 0 && alpha > 0;
    change(formatColour(keepsAlpha ? [picked[0], picked[1], picked[2], alpha] : picked), gesture);
  };
  return (
    <>
      <input
        type="color"
        data-target={`${address}.hue`}
        aria-label={label}
        value={hex}
        onInput={(event) => pick(event.currentTarget.value, pickGesture.current)}
        onChange={() => (pickGesture.current = {})}
      />
      <TextBox name="hex" label={`${label} as hex`} value={hex} change={pick} takes="on leaving" />
      <Slider
        label={`${label} opacity`}
        prefix="opacity"
        target={`${address}.a`}
        value={Number(alpha.toFixed(2))}
        range={{ min: 0, max: 1, slider: [0, 1] }}
        change={(next, gesture) =>
          change(fitsHex ? formatColour([red, green, blue, next]) : [red, green, blue, next], gesture)
        }
      />
    </>
  );
}
