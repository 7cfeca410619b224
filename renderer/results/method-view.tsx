import type { ReactNode } from 'react';
import { groupChoice } from '../../shared/findings/group.ts';
import { methodOf, settingsOf } from '../../shared/findings/method.ts';
import { GLOSSARY } from '../../shared/glossary.ts';
import { GARCIA_2017 } from '../../shared/papers/garcia-2017.ts';
import { SARIGOL_2014 } from '../../shared/papers/sarigol-2014.ts';
import type { RunResult } from '../../shared/results/run.ts';
import { SectionHeading } from './section-view.tsx';

export function Definitions({ entries }: { entries: [string, string][] }): ReactNode {
  return (
    <dl className="definitions">
      {entries.map(([name, text]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

export function References(): ReactNode {
  return (
    <div className="card text-card">
      <h3>The papers</h3>
      <ul>
        <li>{SARIGOL_2014.citation}</li>
        <li>{GARCIA_2017.citation}</li>
      </ul>
      <p className="muted">
        Penumbra follows their methods. It is not their authors’ work, and does not have their data.
      </p>
    </div>
  );
}

export function MethodView({ result }: { result: RunResult }): ReactNode {
  const parts: Record<string, [string, string][]> = {
    'How the figures were made': methodOf(result),
    Settings: [...settingsOf(result), ['Leading group', groupChoice(result) ?? 'None']],
  };
  return (
    <section className="results-section">
      <SectionHeading title="Method" introduction="The same data, settings and seed always give the same numbers." />
      {Object.entries(parts).map(([title, entries]) => (
        <div key={title} className="card text-card">
          <h3>{title}</h3>
          <Definitions entries={entries} />
        </div>
      ))}
      <div className="card text-card glossary">
        <h3>Glossary</h3>
        <Definitions entries={Object.values(GLOSSARY).map(({ title, meaning }) => [title, meaning])} />
      </div>
      <References />
    </section>
  );
}
