import type { ReactNode } from 'react';
import { count } from '../../shared/findings/numbers.ts';
import { classWords, peopleWords } from '../../shared/findings/words.ts';
import type { AttributeSummary } from '../../shared/network-summary.ts';
import { someOf } from '../app/words.ts';
import { CheckGroup } from '../design/choice.tsx';
import type { Topic } from './depth.ts';
import { QUESTIONS } from './questions.ts';

interface QuestionChoiceProps {
  attribute: AttributeSummary;
  topic: Topic;
  smallestGroup: number;
  onChange: (change: Partial<Topic>) => void;
}

export function QuestionChoice({ attribute, topic, smallestGroup, onChange }: QuestionChoiceProps): ReactNode {
  const options = attribute.classes.map(({ name, people }) => ({
    value: name,
    label: classWords(attribute, name) ?? name,
    disabled: people < smallestGroup,
  }));
  const tooSmall = options.filter(({ disabled }) => disabled).map(({ label }) => label);
  const positive = options
    .filter(({ value }) => topic.positive.includes(value))
    .map(({ value }) => peopleWords(attribute, value));
  return (
    <div className="stack">
      <CheckGroup
        legend={<h2>What do you want to know?</h2>}
        layout="columns"
        options={QUESTIONS}
        values={topic.experiments}
        onChange={(experiments) => onChange({ experiments })}
      />
      {topic.experiments.includes('hypothesis') && options.length > 2 && (
        <details className="aside" ref={(details) => void (details && positive.length === 0 && (details.open = true))}>
          <summary>
            The growth test sets {someOf(positive, attribute.studied ? 4 : 2) || 'nobody'} against the rest
          </summary>
          <CheckGroup
            legend="Classes on the first side"
            layout="inline"
            options={options}
            values={topic.positive}
            onChange={(chosen) => onChange({ positive: chosen })}
          />
        </details>
      )}
      {tooSmall.length > 0 && (
        <p className="aside">
          Under {count(smallestGroup)} people, and so pooled or left out: {someOf(tooSmall, 8)}.
        </p>
      )}
    </div>
  );
}
