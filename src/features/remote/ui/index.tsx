// The remote on a phone: the picture, master and blackout, and a tab for each kind of control and for the health.
import { render, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { RemoteGroup, RemoteState } from '../protocol';
import { RemoteConnection } from './connection';
import { PhoneControl } from './control';
import './remote.css';

const HEALTH = 'Health';

export function showRemote(parent: HTMLElement, key: string): void {
  render(<Remote connection={new RemoteConnection(key)} />, parent);
}

function lengthOf(seconds: number): string {
  const hours = Math.floor(seconds / 3600);
  const minutes = Math.floor(seconds / 60) % 60;
  if (seconds < 60) return `${Math.floor(seconds)} s`;
  return hours < 1 ? `${minutes} min` : hours < 48 ? `${hours} h ${minutes} min` : `${Math.floor(hours / 24)} days`;
}

function Health({ state: { health, uptimeSeconds, faults } }: { state: RemoteState }): VNode {
  return (
    <div class="health">
      <p>
        Up for {lengthOf(uptimeSeconds)}
        {health && ` · ${health.framesPerSecond} frames a second`}
      </p>
      <h2>Outputs</h2>
      {(health?.outputs.length ? health.outputs : ['None.']).map((line, at) => (
        <p key={at}>{line}</p>
      ))}
      <h2>Last faults</h2>
      {faults.length === 0 && <p>None.</p>}
      {faults.map(({ message, secondsAgo, isOver }) => (
        <p key={message} class={isOver ? '' : 'trouble'}>
          {message}{' '}
          <small>
            {lengthOf(secondsAgo)} ago{isOver && ', and over'}
          </small>
        </p>
      ))}
    </div>
  );
}

function Remote({ connection }: { connection: RemoteConnection }): VNode {
  const [chosen, choose] = useState('');
  const state = connection.state.value;
  const trouble = connection.trouble.value;
  const { title, picture, groups = [] } = state?.panel ?? {};
  const tabs = [...new Set(groups.flatMap(({ tab }) => (tab === 'Master' ? [] : tab))), HEALTH];
  const shown = tabs.includes(chosen) ? chosen : tabs[0];
  const groupsIn = (name: string | undefined): VNode[] =>
    groups
      .filter(({ tab }) => tab === name)
      .map((group: RemoteGroup, at) => (
        <fieldset key={`${name} ${at}`} class={group.tab.toLowerCase()} disabled={trouble !== ''}>
          {group.title && <legend>{group.title}</legend>}
          {group.controls.map((control) => (
            <PhoneControl key={control.target} control={control} connection={connection} />
          ))}
        </fieldset>
      ));
  return (
    <main>
      <header>
        <h1>{title || 'Fieldwork'}</h1>
        <div class="picture">
          {trouble && (
            <p class="trouble" role="alert">
              {trouble}
            </p>
          )}
          {!trouble && (picture ? <img src={picture} alt="The show, live" /> : <small>Waiting for the picture…</small>)}
        </div>
        {groupsIn('Master')}
      </header>
      {state && (
        <>
          <nav>
            {tabs.map((tab) => (
              <button
                key={tab}
                aria-pressed={tab === shown}
                class={tab === HEALTH && state.faults.some(({ isOver }) => !isOver) ? 'trouble' : ''}
                onClick={() => choose(tab)}
              >
                {tab}
              </button>
            ))}
          </nav>
          <section aria-label={shown} tabIndex={0}>
            {shown === HEALTH ? <Health state={state} /> : groupsIn(shown)}
          </section>
        </>
      )}
    </main>
  );
}
