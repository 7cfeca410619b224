import { expect, test } from 'vitest';
import { reportHtml } from '../../../main/report/report-html.ts';
import type { RunResult } from '../../../shared/results/run.ts';
import { signOffSchema } from '../../../shared/report.ts';
import { audit, groupedNetwork } from '../../support/audits.ts';

const MARKUP = '</script><b>';
const bundle = { script: 'console.log("</script>")', style: 'p{}' };
const result = await audit(
  groupedNetwork(
    [
      ['red', 200],
      [MARKUP, 150],
    ],
    0.8,
  ),
  { experiments: ['partial', 'hypothesis'] },
);
const report = {
  length: 'report' as const,
  runs: [{ result, version: '1.0.0' }],
  attributesTried: 1,
  signOff: signOffSchema.parse({ author: MARKUP }),
};

test('the same result gives the same bytes, in whatever order its parts were stored', () => {
  const reordered = Object.fromEntries(Object.entries(structuredClone(result)).toReversed()) as unknown as RunResult;
  expect(reportHtml({ ...report, runs: [{ result: reordered, version: '1.0.0' }] }, bundle)).toBe(
    reportHtml(report, bundle),
  );
});

test('users’ text stays text, and the findings can be read without scripts', () => {
  const html = reportHtml(report, bundle);
  expect(html).not.toContain('<b>');
  expect(html.match(/<\/script>/g)).toHaveLength(2);
  expect(html).toMatch(/<noscript>[^]*friends are a strong clue[^]*&lt;\/script&gt;&lt;b&gt;[^]*<\/noscript>/);
  expect(JSON.parse(html.match(/id="report-data">(.*?)<\/script>/)![1])).toEqual(report);
});
