import type { ReactNode } from 'react';
import { z } from 'zod';
import { count } from '../../shared/findings/numbers.ts';
import { DEFAULT_LARGEST_GROUP, type LinkMeaning } from '../../shared/import/recipe.ts';
import { Warnings } from '../audit/warnings.tsx';
import { Choice, RadioGroup } from '../design/choice.tsx';
import { ParsedField } from '../design/parsed-field.tsx';
import { readNumber, readWhole } from '../design/typed-numbers.ts';
import { SelectField } from '../design/select-field.tsx';
import { choose, type StepProps } from './choices.ts';
import { ColumnSelect } from './column-select.tsx';
import { holdsGroups, Matching } from './matching.tsx';

const MEANINGS: { value: LinkMeaning; label: string; hint: string }[] = [
  { value: 'friendship', label: 'Friendship', hint: 'The two people know each other.' },
  { value: 'following', label: 'Following', hint: 'One follows the other. Every link counts.' },
  { value: 'mutual-following', label: 'Following, mutual only', hint: 'Only links that go both ways count.' },
  { value: 'contact', label: 'An uploaded contact', hint: 'From a member’s address book.' },
];

const DIRECTIONS = [
  { value: false, label: 'The smallest or earliest value' },
  { value: true, label: 'The largest or latest value' },
];

const FRIENDSTER_ID_LIMIT = 20_000_000;

function JoiningOrder({ inspection, recipe }: StepProps): ReactNode {
  const names = inspection.columns.filter((column) => column.canOrderJoining).map(({ name }) => name);
  return (
    <section className="stack">
      <div className="stack tight">
        <h2>In what order did people join?</h2>
        <p className="muted">
          Late members stand in for people who never joined. With no such column the order is simulated, and the
          findings say so.
        </p>
      </div>
      <div className="field-grid thirds">
        <ColumnSelect
          label="Joining order"
          none="Not known: simulate it"
          names={names}
          value={recipe.joinOrder}
          onChange={(name) => choose({ joinOrder: name ?? null })}
        />
        {recipe.joinOrder && (
          <SelectField
            label="Who joined first"
            options={DIRECTIONS}
            value={recipe.latestFirst ?? false}
            onChange={(latestFirst) => choose({ latestFirst })}
          />
        )}
      </div>
    </section>
  );
}

function WeightThreshold({ inspection: { weights }, recipe: { weight, keepZeroWeights } }: StepProps): ReactNode {
  const rangeOf = (name?: string): (typeof weights)[number] | undefined =>
    weights.find(({ column }) => column === name);
  const range = rangeOf(weight?.column);
  return (
    <section className="stack">
      <h2>Should weak links be left out?</h2>
      <div className="field-grid thirds">
        <ColumnSelect
          label="Weight"
          none="No threshold"
          names={weights.map(({ column }) => column)}
          value={weight?.column}
          onChange={(column) =>
            choose({ weight: column ? { column, atLeast: rangeOf(column)?.least ?? 0 } : undefined })
          }
        />
        {weight && (
          <ParsedField
            key={weight.column}
            label="Keep links of at least"
            hint={range && range.most > range.least && `Weights run from ${range.least} to ${range.most}.`}
            initial={weight.atLeast}
            read={readNumber}
            schema={z.number()}
            expects="Type a number, such as 2 or 0.5."
            onChange={(atLeast) => choose({ weight: { ...weight, atLeast } })}
          />
        )}
      </div>
      {!weight && (
        <Choice
          label="A weight of 0, NA or FALSE is a link too"
          checked={keepZeroWeights ?? false}
          onChange={(checked) => choose({ keepZeroWeights: checked })}
        />
      )}
    </section>
  );
}

function LargestGroup({ recipe }: StepProps): ReactNode {
  return (
    <section className="stack">
      <div className="stack tight">
        <h2>How large a group still links its members?</h2>
        <p className="muted">
          People in the same group or at the same event are linked to each other. In a very large one they hardly all
          know each other.
        </p>
      </div>
      <div className="field-grid thirds">
        <ParsedField
          label="Largest group"
          hint="A group with more members links nobody."
          initial={recipe.largestGroup ?? DEFAULT_LARGEST_GROUP}
          read={readWhole}
          schema={z.int().min(2)}
          expects="Type a whole number from 2."
          onChange={(largestGroup) => choose({ largestGroup })}
        />
      </div>
    </section>
  );
}

function FriendsterLimits({ recipe }: StepProps): ReactNode {
  return (
    <section className="stack">
      <h2>Restrict Friendster as the papers did?</h2>
      <Choice
        label={`Only ids under ${count(recipe.idsBelow ?? FRIENDSTER_ID_LIMIT)}`}
        checked={recipe.idsBelow !== undefined}
        onChange={(checked) => choose({ idsBelow: checked ? FRIENDSTER_ID_LIMIT : undefined })}
      />
      <Choice
        label="Only people with a public profile"
        checked={recipe.publicOnly ?? false}
        onChange={(publicOnly) => choose({ publicOnly })}
      />
    </section>
  );
}

export function LinksStep(props: StepProps): ReactNode {
  const { inspection, recipe } = props;
  const hasGroups = inspection.tables.some(holdsGroups);
  return (
    <>
      <div className="stack meanings">
        <RadioGroup
          legend={<h2>What does a link mean?</h2>}
          layout="cards"
          options={MEANINGS}
          value={recipe.linkMeaning ?? 'friendship'}
          onChange={(linkMeaning) => choose({ linkMeaning })}
        />
        <Warnings warnings={inspection.warnings} />
      </div>
      {hasGroups && <LargestGroup {...props} />}
      <Matching {...props} />
      <JoiningOrder {...props} />
      {(inspection.weights.length > 0 || recipe.weight) && <WeightThreshold {...props} />}
      {inspection.tables.some(({ format }) => format.startsWith('friendster')) && <FriendsterLimits {...props} />}
    </>
  );
}
