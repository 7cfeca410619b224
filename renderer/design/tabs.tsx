import { useId, type KeyboardEvent, type ReactNode } from 'react';
import { useEntryState } from './use-entry-state.ts';

export interface Tab {
  /** Unique among the tabs. */
  label: string;
  content: ReactNode;
}

/** Only the chosen tab's content is mounted. Tabs may come and go while a run fills in. */
export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }): ReactNode {
  const id = useId();
  const [chosen, choose] = useEntryState(`tab of ${label}`, '');
  const current = Math.max(
    0,
    tabs.findIndex((tab) => tab.label === chosen),
  );

  function move(event: KeyboardEvent): void {
    const target = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const next = (target + tabs.length) % tabs.length;
    choose(tabs[next].label);
    document.getElementById(`${id}-${next}`)?.focus();
  }

  return (
    <div>
      <div className="tab-list" role="tablist" aria-label={label}>
        {tabs.map((tab, index) => (
          <button
            key={tab.label}
            id={`${id}-${index}`}
            type="button"
            role="tab"
            aria-selected={index === current}
            aria-controls={id}
            tabIndex={index === current ? 0 : -1}
            onClick={() => choose(tab.label)}
            onKeyDown={move}
          >
            {tab.label}
          </button>
        ))}
      </div>
      <div
        key={tabs[current]?.label}
        id={id}
        className="tab-panel"
        role="tabpanel"
        aria-labelledby={`${id}-${current}`}
      >
        {tabs[current]?.content}
      </div>
    </div>
  );
}
