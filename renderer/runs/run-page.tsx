import { Columns2, Download, Pencil, Play, SlidersHorizontal, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Audit, RunEntry } from '../../shared/api/state.ts';
import { call, exportActions } from '../app/bridge.ts';
import { JobProgress } from '../app/job-progress.tsx';
import { PageBody } from '../app/page-body.tsx';
import { go, showModal } from '../app/store.ts';
import { useAction } from '../app/use-action.ts';
import { moment } from '../app/words.ts';
import { Button, IconButton } from '../design/button.tsx';
import { Notice } from '../design/notice.tsx';
import { RunResults } from '../results/run-results.tsx';
import { DEPTH_WORDS, depthOf, PRESETS, topicOf } from '../run-setup/depth.ts';
import { NamingButton } from '../run-setup/naming-button.tsx';
import { runTitle } from './run-words.ts';
import { useRunResult } from './use-run-result.ts';

interface RunPageProps {
  audit: Audit;
  run: RunEntry;
}

function RunTools({ audit, run }: RunPageProps): ReactNode {
  return (
    <>
      <div className="row tight">
        <IconButton icon={Pencil} label="Name and note" onClick={() => showModal({ kind: 'edit-run', run })} />
        {run.settings.attribute !== null && (
          <IconButton
            icon={SlidersHorizontal}
            label="Run again with changes"
            onClick={() => go({ kind: 'new-run', from: run.settings })}
          />
        )}
        {run.status !== 'running' && (
          <IconButton icon={Trash2} label="Delete run" onClick={() => showModal({ kind: 'delete-run', run })} />
        )}
      </div>
      {audit.runs.length > 1 && (
        <Button onClick={() => go({ kind: 'compare', runId: run.id })}>
          <Columns2 /> Compare
        </Button>
      )}
      <Button variant="primary" disabled={run.status !== 'complete'} onClick={() => showModal({ kind: 'export', run })}>
        <Download /> Export
      </Button>
    </>
  );
}

function About({ audit, run: { settings, startedAt, status } }: RunPageProps): ReactNode {
  const depth = depthOf(settings, audit.network.origin);
  const fullGrid = (): void =>
    go({
      kind: 'new-run',
      from: { ...PRESETS.paper, ...topicOf(settings), methods: PRESETS.paper.methods, sharing: settings.sharing },
    });
  return (
    <>
      {DEPTH_WORDS[depth]} · {moment(startedAt)}
      {depth === 'quick' && status === 'complete' && settings.attribute !== null && (
        <>
          {' · '}
          <button type="button" className="link" onClick={fullGrid}>
            Run the full grid to publish
          </button>
        </>
      )}
    </>
  );
}

function Stopped({ audit, run }: RunPageProps): ReactNode {
  const busy = audit.runs.some(({ status }) => status === 'running');
  const { error, perform } = useAction();
  const resume = (
    <Button size="small" disabled={busy} onClick={() => perform(() => call('resumeRun', { runId: run.id }))}>
      <Play /> Resume
    </Button>
  );
  return (
    <Notice tone={error ? 'danger' : 'warning'} action={resume}>
      {error ?? 'This run stopped before the end. Its finished work is kept.'}
    </Notice>
  );
}

/** Every attribute that leaks gets a button, so that none is singled out where they cannot be ranked. */
function NextStep({ attributes }: { attributes: string[] }): ReactNode {
  return (
    <Notice tone="accent">
      <div className="row">
        A ranking shows where to look. For a finding to quote, test an attribute that leaks.
        {attributes.map((attribute) => (
          <Button key={attribute} size="small" onClick={() => go({ kind: 'new-run', from: { attribute } })}>
            Test {attribute}
          </Button>
        ))}
      </div>
    </Notice>
  );
}

export function RunPage({ audit, run }: RunPageProps): ReactNode {
  const result = useRunResult(run);
  const leaking =
    result?.complete && !result.attribute
      ? result.ranking?.columns.filter(({ verdict }) => verdict === 'leak')
      : undefined;
  return (
    <PageBody
      title={runTitle(run)}
      about={<About audit={audit} run={run} />}
      tools={<RunTools audit={audit} run={run} />}
    >
      {run.note && <p className="run-note">{run.note}</p>}
      {run.status === 'running' && (
        <div className="card run-progress">
          <JobProgress />
        </div>
      )}
      {run.status === 'stopped' && <Stopped audit={audit} run={run} />}
      {leaking && leaking.length > 0 && <NextStep attributes={leaking.map(({ name }) => name)} />}
      {result && (
        <RunResults
          result={result}
          actions={exportActions}
          tools={result.attribute && <NamingButton attribute={result.attribute} />}
        />
      )}
    </PageBody>
  );
}
