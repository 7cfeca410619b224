import { useState, type ReactNode } from 'react';
import { count, percent, plural } from '../../shared/findings/numbers.ts';
import type { TablePreview } from '../../shared/import/inspection.ts';
import type { Recipe, TableChoice } from '../../shared/import/recipe.ts';
import { sameName } from '../../shared/names.ts';
import type { ObservedContacts } from '../../shared/network-summary.ts';
import { Choice } from '../design/choice.tsx';
import { Notice } from '../design/notice.tsx';
import { choose, chooseForTable, type StepProps } from './choices.ts';
import { ColumnSelect } from './column-select.tsx';
import { CountrySelect } from './country-select.tsx';

/** Below this share, a wrong id column is likelier than a few missing profiles. */
const GOOD_MATCH = 0.9;

export const holdsGroups = ({ role, layout }: TablePreview): boolean =>
  role === 'links' && (layout === 'memberships' || layout === 'membership-matrix');

const columnsOf = (tables: TablePreview[]): string[] =>
  tables.flatMap(({ columns }) => columns.map(({ name }) => name));

function MatchShare({ inspection: { matchShare, complete, problem, tables }, recipe }: StepProps): ReactNode {
  if (matchShare === null) return null;
  const hasGroups = tables.some(holdsGroups);
  const ends = recipe.linkMeaning === 'contact' ? 'uploaders' : hasGroups ? 'members' : 'link ends';
  const rest =
    recipe.linkMeaning === 'contact'
      ? 'The uploads of the rest are left out.'
      : recipe.publicOnly
        ? 'Links to the rest are left out.'
        : 'The rest count as people with an empty profile.';
  return (
    <Notice tone={matchShare >= GOOD_MATCH ? 'good' : 'warning'}>
      <strong>
        Match: {percent(matchShare)} of {ends}
      </strong>{' '}
      are found among the people{complete ? '' : ', judging by the start of the files'}.
      {matchShare < 1 && !problem && ` ${rest}`}
    </Notice>
  );
}

function ContactCounts({ contacts }: { contacts: ObservedContacts }): ReactNode {
  return (
    <dl className="facts card">
      <dt>Members who uploaded contacts</dt>
      <dd>{percent(contacts.uploadingShare)}</dd>
      {contacts.uploadedBy.map(({ atLeast, nonMembers }) => [
        <dt key="what">Non-members uploaded by at least {plural(atLeast, 'member')}</dt>,
        <dd key="count">{count(nonMembers)}</dd>,
      ])}
    </dl>
  );
}

/** The two columns of one table of links. */
function Ends({ table, named, recipe, inspection }: StepProps & { table: TablePreview; named: boolean }): ReactNode {
  const { name, layout } = table;
  const entryIn = ({ tables }: Recipe): TableChoice | undefined => tables?.find((entry) => entry.name === name);
  const labels =
    layout === 'memberships'
      ? ['The person', 'The group']
      : recipe.linkMeaning === 'contact'
        ? ['The uploader', 'The contact']
        : ['A link goes from', 'A link goes to'];
  const names = columnsOf([table]);
  const valueOf = (end: 'source' | 'target'): string | undefined =>
    entryIn(recipe)?.[end] ?? entryIn(inspection.recipe)?.[end] ?? names.find((own) => sameName(recipe[end], own));
  function setEnd(end: 'source' | 'target', column: string | undefined): void {
    const other = end === 'source' ? 'target' : 'source';
    // Choosing the other end's column swaps the two.
    chooseForTable({ name, [end]: column, [other]: column === valueOf(other) ? valueOf(end) : valueOf(other) });
  }
  return (['source', 'target'] as const).map((end, at) => (
    <ColumnSelect
      key={end}
      label={named ? `${labels[at]}, in ${name}` : labels[at]}
      names={names}
      value={valueOf(end)}
      onChange={(column) => setEnd(end, column)}
    />
  ));
}

function IdSpellings({ recipe }: StepProps): ReactNode {
  const [startsOpen] = useState(Boolean(recipe.country ?? recipe.exactIds));
  return (
    <details open={startsOpen}>
      <summary>Ids that are written in several ways</summary>
      <div className="field-grid halves">
        <Choice
          label="Take ids exactly as written"
          hint="Otherwise “@Ann” and “ann” are one person, where that makes more links match and merges no two listed people."
          checked={recipe.exactIds ?? false}
          onChange={(exactIds) => choose({ exactIds })}
        />
        <CountrySelect label="Country of phone numbers" value={recipe.country} />
      </div>
    </details>
  );
}

/** Which columns tie the links to the people. */
export function Matching(props: StepProps): ReactNode {
  const { inspection, recipe } = props;
  const people = inspection.tables.filter(({ role }) => role === 'people');
  const withEnds = inspection.tables.filter(
    ({ role, layout, fixed }) => role === 'links' && (layout === 'pairs' || layout === 'memberships') && !fixed,
  );
  function withShare(name: string): string {
    const match = inspection.idMatches.find(({ column }) => column === name);
    return match ? `${name} (${percent(match.share)} match)` : name;
  }
  if (people.length === 0 && withEnds.length === 0) return null;
  const ends = (table: TablePreview): ReactNode => <Ends {...props} table={table} named={withEnds.length > 1} />;
  return (
    <section className="stack">
      <h2>Which columns join the links to the people?</h2>
      <div className="field-grid thirds">
        {people.length > 0 && (
          <ColumnSelect
            label="A person’s id"
            names={columnsOf(people)}
            describe={withShare}
            value={recipe.id}
            onChange={(id) => choose({ id })}
          />
        )}
        {withEnds.length === 1 && ends(withEnds[0])}
        {recipe.linkMeaning === 'contact' && people.length > 0 && (
          <ColumnSelect
            label="Contacts are matched to"
            hint="A column of the members, such as a phone hash."
            names={columnsOf(people)}
            value={recipe.contactKey ?? (inspection.problem ? undefined : recipe.id)}
            onChange={(contactKey) => choose({ contactKey })}
          />
        )}
      </div>
      {withEnds.length > 1 &&
        withEnds.map((table) => (
          <div key={table.name} className="field-grid halves">
            {ends(table)}
          </div>
        ))}
      <MatchShare {...props} />
      {inspection.contacts && <ContactCounts contacts={inspection.contacts} />}
      <IdSpellings {...props} />
    </section>
  );
}
