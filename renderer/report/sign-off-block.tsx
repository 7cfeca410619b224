import type { ReactNode } from 'react';
import type { Report } from '../../shared/report.ts';
import { Definitions } from '../results/method-view.tsx';
import { SectionHeading } from '../results/section-view.tsx';

export function SignOffBlock({ report: { signOff, runs } }: { report: Report }): ReactNode {
  return (
    <section className="results-section sign-off">
      <SectionHeading
        title="Sign-off"
        introduction="These statements are the author’s, not the software’s. File names and input hashes are kept out of this report. They are in a separate, confidential receipt, with which anyone who has the data can check every number."
      />
      <div className="card">
        <Definitions
          entries={[
            ['Case', signOff.case],
            ['Author', signOff.author],
            ['Where the data came from', signOff.dataSource],
            ['Limits', signOff.limits],
            [
              'Software',
              [...new Set(runs.map(({ version, result }) => `Penumbra ${version}, seed ${result.settings.seed}`))].join(
                '; ',
              ),
            ],
            ['Date', signOff.date],
            ['Signature', ''],
          ]}
        />
      </div>
    </section>
  );
}
