import { FileDown, FileText, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Inspection } from '../../shared/import/inspection.ts';
import { chooseFiles } from '../app/bridge.ts';
import { attempt } from '../app/store.ts';
import { Button, IconButton } from '../design/button.tsx';
import { Notice } from '../design/notice.tsx';
import { addFiles, loadRecipe, removeFile, resetChoices, useDraft } from './draft.ts';
import { EraseButton } from './erase-button.tsx';
import { TableCard } from './table-card.tsx';

const pickFiles = (): void => attempt(async () => addFiles(await chooseFiles('network')));

const pickRecipe = (): void =>
  attempt(async () => {
    const [file] = await chooseFiles('recipe');
    if (file) await loadRecipe(file);
  });

const EXAMPLES = [
  { title: 'People: one row each', text: 'id,gender,country\n1,female,Chile\n2,male,Peru' },
  { title: 'Links: who knows whom', text: 'source,target\n1,2\n1,3' },
];

function NoFiles(): ReactNode {
  return (
    <>
      <div className="drop-zone">
        <FileDown />
        <h2>Drop the files here</h2>
        <p className="muted">
          CSV and other text tables, Excel, GraphML, GEXF, GML, Pajek, or the Pokec and Friendster dumps. Compressed
          files are fine.
        </p>
        <Button variant="primary" onClick={pickFiles}>
          Choose files
        </Button>
      </div>
      <div className="field-grid halves">
        {EXAMPLES.map(({ title, text }) => (
          <div key={title} className="example">
            <strong>{title}</strong>
            <pre className="muted">{text}</pre>
          </div>
        ))}
      </div>
    </>
  );
}

function RecipeLine(): ReactNode {
  const { recipeName, choices } = useDraft();
  return (
    <div className="row spread">
      <p className="muted">
        {recipeName ? `The choices come from ${recipeName}.` : 'A recipe replays the choices of an earlier import.'}
      </p>
      <div className="row">
        {Object.keys(choices).length > 0 && (
          <EraseButton label="Reset all choices" size="small" onErase={resetChoices} />
        )}
        <Button size="small" onClick={pickRecipe}>
          Load a recipe
        </Button>
      </div>
    </div>
  );
}

export function FilesStep({ inspection }: { inspection: Inspection | null }): ReactNode {
  const files = useDraft((draft) => draft.files);
  return (
    <div className="stack">
      {files.length === 0 ? (
        <NoFiles />
      ) : (
        <div className="row">
          {files.map((file) => (
            <span key={file.token} className="file-chip">
              <FileText /> {file.name}
              <IconButton icon={X} label={`Remove ${file.name}`} onClick={() => removeFile(file)} />
            </span>
          ))}
          <Button variant="quiet" onClick={pickFiles}>
            <Plus /> Add files
          </Button>
        </div>
      )}
      {inspection && !inspection.problem && !inspection.tables.some(({ role }) => role === 'people') && (
        <Notice tone="accent">
          These are links alone. Add a table of people too, or there will be nothing to test.
        </Notice>
      )}
      {inspection?.tables.map((table) => (
        <TableCard key={table.name} table={table} inspection={inspection} />
      ))}
      <RecipeLine />
    </div>
  );
}
