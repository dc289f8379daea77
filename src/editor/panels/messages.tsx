// Messages over the graph: passing ones, and the standing warnings that work is not being saved or not being run.
import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Command } from '../keys';
import { dismiss, sheet, toasts } from '../overlays';
import type { Session } from '../session';
import { IconButton, SeverityIcon } from './parts';

export function Messages({ session, exportCommand }: { session: Session; exportCommand: Command }): VNode {
  const state = session.saveState.value;
  return (
    <div class="messages">
      {state.kind === 'failed' && (
        <div class="toast" role="alert">
          <SeverityIcon severity="error" />
          <span>Your work is not being saved. {state.cause} Fieldwork keeps trying; export a file to be safe.</span>
          <button onClick={() => exportCommand.run()}>{exportCommand.label}</button>
        </div>
      )}
      {session.heldAfterHang.value && (
        <div class="toast" role="alert">
          <SeverityIcon severity="warning" />
          <span>This patch stopped the graphics when it last ran, so it has opened paused. You can edit it first.</span>
          <button onClick={() => (session.heldAfterHang.value = false)}>Run it</button>
        </div>
      )}
      {!sheet.value && <Toasts />}
    </div>
  );
}

/** A sheet covers the page, so while one is open it renders the toasts itself. */
export function Toasts(): VNode {
  return (
    <>
      {toasts.value.map((toast) => (
        <div key={toast.message} class="toast" role="alert">
          <SeverityIcon severity={toast.severity} />
          <span>{toast.message}</span>
          {toast.action && <button onClick={() => (dismiss(toast), toast.action?.run())}>{toast.action.label}</button>}
          <IconButton icon={X} command={{ label: 'Dismiss', run: () => dismiss(toast) }} />
        </div>
      ))}
    </>
  );
}
