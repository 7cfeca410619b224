import { createHash } from 'node:crypto';
import { html, raw } from 'hono/html';
import { runsText } from '../../shared/findings/text.ts';
import { REPORT_DATA_ID, reportTitle, type Report } from '../../shared/report.ts';
import { stableJson } from './stable-json.ts';

/** The build of renderer/report/main.tsx. */
export interface ReportBundle {
  script: string;
  style: string;
}

const allow = (code: string): string => `'sha256-${createHash('sha256').update(code).digest('base64')}'`;

/** One file that opens offline. Its policy lets it run its own script and request nothing. */
export function reportHtml(report: Report, bundle: ReportBundle): string {
  // Either sequence would end or derail the element early; inside a script's literals the escape means the same.
  const script = bundle.script.replaceAll(/<(?=\/script|!--)/gi, '\\x3c');
  const data = stableJson(report).replaceAll('<', '\\u003c');
  const policy = `default-src 'none'; script-src ${allow(script)}; style-src ${allow(bundle.style)}; font-src data:; img-src data:; base-uri 'none'; form-action 'none'`;
  // prettier-ignore
  return String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${raw(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${reportTitle(report)}</title>
<link rel="icon" href="data:,">
<style>${raw(bundle.style)}</style>
</head>
<body>
<noscript><pre class="plain-findings">The figures and tables of this report need JavaScript. These are its findings.

${runsText(report.runs, report.attributesTried)}</pre></noscript>
<script type="application/json" id="${REPORT_DATA_ID}">${raw(data)}</script>
<script>${raw(script)}</script>
</body>
</html>
`);
}
