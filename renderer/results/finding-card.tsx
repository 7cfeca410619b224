import { Copy } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { TOPICS, type Finding } from '../../shared/findings/finding.ts';
import { Badge } from '../design/badge.tsx';
import { ActionButton } from './action-button.tsx';
import { Glossed } from './term.tsx';
import { VerdictBadge } from './verdict-badge.tsx';

interface FindingCardProps {
  finding: Finding;
  synthetic: boolean;
  /** What "Copy finding" copies. */
  text: () => string;
}

function Paragraph({ text }: { text: string }): ReactNode {
  return (
    <p>
      <Glossed text={text} />
    </p>
  );
}

export function FindingCard({ finding, synthetic, text }: FindingCardProps): ReactNode {
  const id = useId();
  const [lead, ...rest] = finding.paragraphs;
  const details = { Uncertainty: finding.uncertainty, Control: finding.control, Caveats: finding.caveats.join(' ') };
  return (
    <article className="finding card" aria-labelledby={id}>
      <div className="finding-lead">
        <div className="row spread">
          <div className="row">
            <span className="eyebrow">{TOPICS[finding.topic]}</span>
            {finding.judgement && <VerdictBadge {...finding.judgement} />}
            {finding.basis === 'observed' && <Badge>Counted, not simulated</Badge>}
            {synthetic && <Badge tone="warning">Synthetic</Badge>}
          </div>
          <ActionButton act={(actions) => actions.copy(text())} done="Copied">
            <Copy /> Copy finding
          </ActionButton>
        </div>
        <h3 id={id}>{finding.headline}</h3>
        {lead && <Paragraph text={lead} />}
      </div>
      {rest.map((paragraph, index) => (
        <Paragraph key={index} text={paragraph} />
      ))}
      <dl className="finding-details">
        {Object.entries(details).map(
          ([name, detail]) =>
            detail && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>
                  <Glossed text={detail} />
                </dd>
              </div>
            ),
        )}
      </dl>
    </article>
  );
}
