// Asks what the power supply can give, before LEDs that have no current limit are armed.
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import './panels.css';
import { counted } from '../../../core/node/names';
import { setParam } from '../../../core/patch/edits';
import { closeSheet, sheet, showSheet } from '../../../editor/overlays';
import type { Session } from '../../../editor/session';
import type { LedOutput } from '../browser/output';
import { parseAmps } from '../frame';

/** Resolves to whether to arm. */
export function askForSupply(session: Session, node: string, output: LedOutput): Promise<boolean> {
  return new Promise((resolve) => {
    const arm = (amps?: number): void => {
      if (amps && session.locked.value) session.store(new Map([[`${node}.supply`, amps]]));
      else if (amps) session.edit((patch) => setParam(patch, node, 'supply', amps));
      // The edit reaches the output a frame later, and no frame may go out unlimited before then.
      if (amps) output.setPendingSupply(amps);
      resolve(true);
      closeSheet();
    };
    const Content = (): VNode => <SupplyForm output={output} arm={arm} />;
    showSheet({ title: 'What can the power supply give?', name: 'supply', Content });
    const unsubscribe = sheet.subscribe((shown) => shown?.Content === Content || (unsubscribe(), resolve(false)));
  });
}

function SupplyForm({ output, arm }: { output: LedOutput; arm(amps?: number): void }): VNode {
  const typed = useSignal('');
  const amps = parseAmps(typed.value) ?? 0;
  const submit = (event: Event): void => {
    event.preventDefault();
    if (amps > 0) arm(amps);
  };
  return (
    <form onSubmit={submit}>
      <p>
        Nothing limits the current of {counted(output.layout.count, 'LED')}, which draw about{' '}
        {output.current.amps.toFixed(1)} A now. The supply’s label gives its amps.
      </p>
      <input
        aria-label="Amps"
        placeholder="Amps"
        inputMode="decimal"
        autofocus
        onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
      />
      <button type="submit" disabled={!(amps > 0)}>
        Arm
      </button>
      <button type="button" class="quiet" onClick={() => arm()}>
        Arm with no limit
      </button>
    </form>
  );
}
