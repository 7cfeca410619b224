import type { ReactNode } from 'react';
import { count, percent, plural } from '../../shared/findings/numbers.ts';
import type { TablePreview } from '../../shared/import/inspection.ts';
import type { ObservedContacts } from '../../shared/network-summary.ts';
import { Notice } from '../design/notice.tsx';
import { choose, type StepProps } from './choices.ts';
import { ColumnSelect } from './column-select.tsx';

/** Below this share, a wrong id column is likelier than a few missing profiles. */
const GOOD_MATCH = 0.9;

const columnsOf = (tables: TablePreview[]): string[] =>
  tables.flatMap(({ columns }) => columns.map(({ name }) => name));

function MatchShare({ inspection: { matchShare, complete, problem }, recipe }: StepProps): ReactNode {
  if (matchShare === null) return null;
  const ends = recipe.linkMeaning === 'contact' ? 'uploaders' : 'link ends';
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

/** Which columns tie the links to the people. */
export function Matching(props: StepProps): ReactNode {
  const { inspection, recipe } = props;
  const people = inspection.tables.filter(({ role }) => role === 'people');
  const pairs = inspection.tables.filter(({ role, layout, fixed }) => role === 'links' && layout === 'pairs' && !fixed);
  const contacts = recipe.linkMeaning === 'contact';
  function withShare(name: string): string {
    const match = inspection.idMatches.find(({ column }) => column === name);
    return match ? `${name} (${percent(match.share)} match)` : name;
  }
  if (people.length === 0 && pairs.length === 0) return null;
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
        {pairs.length > 0 && (
          <>
            <ColumnSelect
              label={contacts ? 'The uploader' : 'A link goes from'}
              names={columnsOf(pairs)}
              value={recipe.source}
              onChange={(source) => choose({ source })}
            />
            <ColumnSelect
              label={contacts ? 'The contact' : 'A link goes to'}
              names={columnsOf(pairs)}
              value={recipe.target}
              onChange={(target) => choose({ target })}
            />
          </>
        )}
        {contacts && (
          <ColumnSelect
            label="Contacts are matched to"
            hint="A column of the members, such as a phone hash."
            names={columnsOf(people)}
            value={recipe.contactKey}
            onChange={(contactKey) => choose({ contactKey })}
          />
        )}
      </div>
      <MatchShare {...props} />
      {inspection.contacts && <ContactCounts contacts={inspection.contacts} />}
    </section>
  );
}
