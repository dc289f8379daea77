// The name with which this machine's user signs patches, and is known in a room.
import type { VNode } from 'preact';
import { TextBox } from '../../../editor/inspector/text-box';
import type { Session } from '../../../editor/session';

export function NameField({ session, placeholder }: { session: Session; placeholder: string }): VNode {
  return (
    <label class="signature">
      Your name
      <TextBox
        label="Your name"
        placeholder={placeholder}
        value={session.credit.name.value}
        change={(name) => {
          session.credit.setName(name);
          session.sign();
        }}
      />
    </label>
  );
}
