import { FileDown, FileText, FolderPlus, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Inspection } from '../../shared/import/inspection.ts';
import { chooseFiles } from '../app/bridge.ts';
import { attempt } from '../app/store.ts';
import { Button, IconButton } from '../design/button.tsx';
import { Notice } from '../design/notice.tsx';
import { addFilesOrRecipe, loadRecipe, removeFile, resetChoices, useDraft } from './draft.ts';
import { EncodingSelect } from './encoding-select.tsx';
import { EraseButton } from './erase-button.tsx';
import { TableCard } from './table-card.tsx';

const pickFiles = (): void => attempt(async () => addFilesOrRecipe(await chooseFiles('network')));
const pickFolder = (): void => attempt(async () => addFilesOrRecipe(await chooseFiles('network-folder')));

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
          CSV, Excel, JSON, Parquet, SQLite, GraphML and other network files, or a folder of donated lists. Compressed
          files are fine.
        </p>
        <div className="row">
          <Button variant="primary" onClick={pickFiles}>
            Choose files
          </Button>
          <Button onClick={pickFolder}>Choose a folder</Button>
        </div>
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

function Notes({ notes }: { notes: string[] }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Notice title="How the files are read">
      {[...new Set(notes)].map((note) => (
        <p key={note}>{note}</p>
      ))}
    </Notice>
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
          <Button variant="quiet" onClick={pickFolder}>
            <FolderPlus /> Add a folder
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
      {inspection?.notes && <Notes notes={inspection.notes} />}
      {files.length > 0 && <EncodingSelect />}
      <RecipeLine />
    </div>
  );
}
