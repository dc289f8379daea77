// A box for a time, which may be typed in seconds or as minutes and seconds.
import type { VNode } from 'preact';
import { quote } from '../../../core/node/params';
import { TextBox } from '../../../editor/inspector/text-box';
import { say } from '../../../editor/overlays';
import { parseTime, formatTime } from '../time-text';

export function TimeBox({
  label,
  seconds,
  change,
}: {
  label: string;
  seconds: number;
  change(seconds: number): void;
}): VNode {
  const take = (text: string): void => {
    const typed = parseTime(text);
    if (typed === undefined) say('warning', `${label} takes a time such as 90 or 1:30.5, not ${quote(text)}.`);
    else change(typed);
  };
  return <TextBox name="time" label={label} value={formatTime(seconds)} change={take} takes="on leaving" />;
}
