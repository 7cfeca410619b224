import { beforeAll, expect, test } from 'vitest';
import { roundScale, valueExtent } from '../../../renderer/charts/extent.ts';
import { isFigure } from '../../../renderer/charts/figure.ts';
import { exhibitCsv } from '../../../renderer/charts/tabulate.ts';
import { comparisonExhibits, sourceOfComparison } from '../../../renderer/results/exhibits/comparison.ts';
import { audit, groupedNetwork } from '../../support/audits.ts';

const network = groupedNetwork(
  [
    ['red', 400],
    ['blue', 300],
  ],
  0.6,
);
const common = { repeats: 2, trees: 3, fewestUploaders: [], hidingShares: [0.5] };
const experiments = ['partial', 'full', 'hypothesis', 'safeguards', 'ranking'];
let [usual, low, stages] = [null, null, []];

beforeAll(async () => {
  usual = await audit(network, { ...common, experiments, levels: [0.5, 0.6, 0.9], sharing: [0.9], contactLimits: [1] });
  low = await audit(
    network,
    { ...common, experiments, methods: ['forest'], levels: [0.125, 0.3], sharing: [0.2], contactLimits: [5] },
    (stage) => stages.push(stage),
  );
});

const pair = (...results) => results.map((result, index) => ({ label: 'AB'[index], result }));
const find = (title: string, other = low) => comparisonExhibits(pair(usual, other)).find((one) => one.title === title);
const valuesOf = ({ rows }) =>
  Object.fromEntries(rows.map(([name, ...cells]) => [name.value, cells.map((cell) => cell.value)]));

test('panels that are said to have the same scale have both of their axes in common', () => {
  const figures = comparisonExhibits(pair(usual, low)).filter(isFigure);
  expect(figures).toHaveLength(6);
  for (const { title, panels } of figures) {
    const [first, second] = panels.map((panel) => [panel.x, panel.y.title, roundScale(valueExtent(panel))]);
    expect(first, title).toEqual(second);
  }
  expect(find('Private members in both runs').panels[1].x.range).toEqual([0, 0.9]);
  const { legend } = find('Non-members in both runs, with the forest');
  expect(legend.map(({ name }) => name)).toEqual(['20% sharing', '90% sharing']);
});

test('scores are given for each method, with the levels at which they were taken', () => {
  const table = find('Verdicts for private members');
  const atHalf = ({ points }) => points.find(({ disclosure }) => disclosure === 0.5).kappa;
  expect(valuesOf(table)).toMatchObject({
    'Kappa of the forest': [atHalf(usual.partial), low.partial.points[1].kappa],
    'Kappa of the modern method': [atHalf(usual.partial.modern), 'Not run'],
  });
  for (const { subtitle } of [
    table,
    find('Each group of private members in both runs'),
    find('The attributes in both runs'),
  ])
    expect(subtitle).toMatch(/Not like for like\. A is measured when half .* B is measured when 30% /);
  expect(find('Verdicts for non-members').subtitle).toMatch(/A .* 60% .* 90% .* B .* 30% .* 20% /);
  expect(find('Verdicts for non-members', usual).subtitle).toMatch(/^Measured when 60% .* 90% /);
});

test('safeguards are compared, whichever strengths each run tried', () => {
  const table = find('What each safeguard leaves for non-members');
  const point = ({ safeguards }, name) =>
    safeguards.points.find((one) => one.experiment === 'full' && one.safeguard === name);
  const kappas = Object.entries(valuesOf(table)).map(([name, cells]) => [name, cells[0], cells[2]]);
  expect(kappas).toEqual([
    ['No safeguard', point(usual, 'contactLimit').before, point(low, 'contactLimit').before],
    ['Keep at most 1 contact per upload', point(usual, 'contactLimit').after, 'Not run'],
    ['Keep at most 5 contacts per upload', 'Not run', point(low, 'contactLimit').after],
    ['50% hide their friend lists', point(usual, 'hidingShare').after, point(low, 'hidingShare').after],
  ]);
  expect(table.subtitle).toMatch(/A is measured with the modern method.* B is measured with the forest/);
});

test('the settings that differ are listed, however slightly they do', () => {
  const differing = valuesOf(find('What differs in the settings'));
  expect(Object.keys(differing)).toEqual(['Methods', 'Disclosure and size', 'Sharing', 'Contacts kept']);
  const nearly = { ...usual, settings: { ...usual.settings, hidingShares: [0.504] } };
  expect(Object.values(valuesOf(find('What differs in the settings', nearly)))).toEqual([['50%', '50.4%']]);
});

test('a run can be compared at every stage, and says that it is not finished', () => {
  for (const stage of stages.filter(({ complete }) => !complete)) {
    const runs = pair(stage, usual);
    for (const exhibit of comparisonExhibits(runs)) {
      const csv = exhibitCsv({ ...exhibit, notes: [] }, sourceOfComparison(runs));
      expect(csv, exhibit.title).not.toMatch(/NaN|undefined|null|Infinity|\[object/);
      expect(csv).toMatch(/A: [^;]*run not finished; B/);
    }
  }
});
