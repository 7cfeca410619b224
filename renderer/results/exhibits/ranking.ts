import { present } from '../../../shared/findings/finding.ts';
import { disclosureWords, oneLine, verdictWords } from '../../../shared/findings/words.ts';
import type { RankingResult } from '../../../shared/results/ranking.ts';
import type { Method } from '../../../shared/settings.ts';
import type { Figure, Table } from '../../charts/figure.ts';
import { LEAK_SIZE, SIZE_NOTE, sizeBars, sizePoint } from './verdicts.ts';

const ATTRIBUTE = { title: 'Attribute', format: 'text' } as const;

export function rankingFigure({ columns, headline, leakiest }: RankingResult): Figure {
  const controlled = columns.some(({ control }) => control);
  return {
    title: 'How well friends reveal each attribute',
    subtitle: `The stronger method’s leak for private members when ${disclosureWords(headline.disclosure)}.`,
    notes: present(
      controlled ? SIZE_NOTE : 'Without a control, these scores cannot be told from luck.',
      leakiest === null && columns.length > 1 && 'No attribute is clearly ahead of all the others.',
    ),
    ...sizeBars(
      columns.map((column) => sizePoint(oneLine(column.name), column)),
      ATTRIBUTE,
      controlled,
    ),
  };
}

export function rankingTable({ columns }: RankingResult, methods: Method[]): Table {
  const ranks = methods.includes('modern');
  return {
    title: 'Every attribute against its control',
    subtitle: 'Kappa for each method, with 95% intervals, and the size of the stronger one’s leak.',
    notes: ['Each control is made stricter for the number of attributes tried.'],
    columns: [
      ATTRIBUTE,
      { title: 'Labelled people', format: 'count' },
      { title: 'Groups', format: 'count' },
      ...methods.map((method) => ({ title: `Kappa, ${method}`, format: 'decimal' }) as const),
      ...(ranks ? [{ title: 'AUC, modern', format: 'auc' } as const] : []),
      LEAK_SIZE,
      { title: 'Verdict', format: 'text' },
    ],
    rows: columns.map((column) => [
      { value: column.name },
      { value: column.labelled },
      { value: column.classCount },
      ...methods.map((method) => ({
        value: column.methods[method]?.statistic ?? null,
        interval: column.methods[method]?.interval,
      })),
      ...(ranks ? [{ value: column.methods.modern?.auc?.statistic ?? null }] : []),
      { value: column.size },
      { value: verdictWords(column) },
    ]),
  };
}
