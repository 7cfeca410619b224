import { runMarks } from '../../../shared/findings/caveats.ts';
import { flagsOf, leadGroup } from '../../../shared/findings/group.ts';
import { EXPOSED, judgementOf, unjudgedClasses } from '../../../shared/findings/lookup.ts';
import { plural } from '../../../shared/findings/numbers.ts';
import {
  attributeWords,
  capitalised,
  EXPOSED_WORDS,
  peopleWords,
  verdictWords,
} from '../../../shared/findings/words.ts';
import type { RunResult } from '../../../shared/results/run.ts';
import type { Exposed } from '../../../shared/results/safeguards.ts';
import type { Cell, Table } from '../../charts/figure.ts';

const BLANK: Cell = { value: '' };

function outcomeCells(result: RunResult, who: Exposed, group: string | undefined): Cell[] {
  const outcome = judgementOf(result, who);
  if (who === 'full' && outcome?.verdict !== 'leak' && result.hypothesis?.verdict === 'leak')
    return [{ value: 'Leak, by counting friends' }, BLANK, BLANK];
  if (!outcome) return [{ value: 'Not tested' }, BLANK, BLANK];
  const flags = group === undefined || outcome.verdict === 'unclear' ? null : flagsOf(result, who, group);
  const unjudged = unjudgedClasses(result, who).length;
  return [
    { value: `${verdictWords(outcome)}${unjudged > 0 ? `; ${plural(unjudged, 'group')} not judged` : ''}` },
    flags ? { value: flags.precision, interval: flags.interval } : BLANK,
    flags ? { value: flags.baseRate } : BLANK,
  ];
}

export const attributesTable = (results: RunResult[]): Table => ({
  title: 'Every attribute, for private members and for non-members',
  subtitle: 'The verdict, and how often the surest flags for one group are right, beside a blind pick.',
  notes: ['Below a share is its 95% interval. In a run with the forest only, the share is of all its flags.'],
  columns: [
    { title: 'Attribute', format: 'text' },
    { title: 'Group', format: 'text' },
    ...EXPOSED.flatMap((who): Table['columns'] => [
      { title: capitalised(EXPOSED_WORDS[who]), format: 'text' },
      { title: 'Flags right', format: 'percent' },
      { title: 'Blind pick', format: 'percent' },
    ]),
  ],
  rows: results.map((result) => {
    const { attribute } = result;
    const group = leadGroup(result)?.name;
    const marks = runMarks(result).join(', ');
    return [
      { value: `${attribute ? capitalised(attributeWords(attribute)) : 'A ranking of all'}${marks && ` (${marks})`}` },
      attribute && group !== undefined ? { value: capitalised(peopleWords(attribute, group)) } : BLANK,
      ...EXPOSED.flatMap((who) => outcomeCells(result, who, group)),
    ];
  }),
});
