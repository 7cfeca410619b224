import { clsx } from 'clsx';
import { Download, Table2 } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { figurePng, figureSvg } from '../charts/export-image.ts';
import { exhibitAt, isFigure, sourceLine, type Choice, type Exhibit, type Source } from '../charts/figure.ts';
import { fileStem } from '../charts/file-stem.ts';
import { GridTable } from '../charts/grid-table.tsx';
import { exhibitCsv } from '../charts/tabulate.ts';
import { Button } from '../design/button.tsx';
import { ScrollRegion } from '../design/scroll-region.tsx';
import { ActionButton } from './action-button.tsx';
import { FigureChart, FigureTables } from './figure-body.tsx';
import { Glossed } from './term.tsx';
import './exhibit.css';

/** A larger exhibit may break across printed pages. */
const TALLEST_UNBROKEN = 420;
const MOST_ROWS_UNBROKEN = 7;

const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

const mayBreak = (exhibit: Exhibit): boolean =>
  isFigure(exhibit)
    ? Math.ceil(exhibit.panels.length / exhibit.across) * exhibit.panelHeight > TALLEST_UNBROKEN
    : exhibit.rows.length > MOST_ROWS_UNBROKEN;

function SaveButtons({ exhibit, source, stem }: { exhibit: Exhibit; source: Source; stem: string }): ReactNode {
  const formats: Record<string, () => Uint8Array | Promise<Uint8Array>> = {
    ...(isFigure(exhibit) && { png: () => figurePng(exhibit, source), svg: () => utf8(figureSvg(exhibit, source)) }),
    csv: () => utf8(exhibitCsv(exhibit, source)),
  };
  return Object.entries(formats).map(([extension, make], index) => (
    <ActionButton
      key={extension}
      label={`Save as ${extension.toUpperCase()}`}
      act={async (actions) => actions.save(`${stem}.${extension}`, await make())}
    >
      {index === 0 && <Download />}
      {extension.toUpperCase()}
    </ActionButton>
  ));
}

interface ExhibitViewProps {
  of: Exhibit | Choice;
  source: Source;
  /** Adds the notes that depend on the run. */
  annotate?: (exhibit: Exhibit) => Exhibit;
  /** Inside a finding, whose headline is the heading. */
  nested?: boolean;
}

/** A figure or a table with its title, notes, source line, table view and exports. */
export function ExhibitView({
  of,
  source,
  annotate = (exhibit) => exhibit,
  nested = false,
}: ExhibitViewProps): ReactNode {
  const id = useId();
  const [asTable, setAsTable] = useState(false);
  const [chosen, choose] = useState<number | null>(null);
  const option = 'options' in of ? Math.min(chosen ?? of.initial, of.options.length - 1) : 0;
  const exhibit = annotate(exhibitAt(of, option));
  const Heading = nested ? 'h4' : 'h3';

  return (
    <figure className={clsx('exhibit', !nested && 'card', mayBreak(exhibit) && 'long')} aria-labelledby={id}>
      <figcaption>
        <Heading id={id}>{exhibit.title}</Heading>
        <p className="muted">
          <Glossed text={exhibit.subtitle} />
        </p>
        {exhibit.selection && <p className="print-only">{exhibit.selection}</p>}
      </figcaption>
      {'options' in of && (
        <label className="row no-print">
          {of.label}
          <select value={option} onChange={(event) => choose(Number(event.target.value))}>
            {of.options.map((text, index) => (
              <option key={index} value={index}>
                {text}
              </option>
            ))}
          </select>
        </label>
      )}
      {isFigure(exhibit) &&
        (asTable ? <FigureTables figure={exhibit} /> : <FigureChart figure={exhibit} source={source} />)}
      {!isFigure(exhibit) && (
        <ScrollRegion label={`Values of: ${exhibit.title}`}>
          <GridTable grid={exhibit} />
        </ScrollRegion>
      )}
      <div className="exhibit-notes">
        {exhibit.notes.length > 0 && <p>{exhibit.notes.join(' ')}</p>}
        <p>{sourceLine(exhibit, source)}</p>
      </div>
      <div className="exhibit-tools row tight no-print">
        {isFigure(exhibit) && (
          <Button variant="quiet" size="small" aria-pressed={asTable} onClick={() => setAsTable(!asTable)}>
            <Table2 /> Table
          </Button>
        )}
        <SaveButtons exhibit={exhibit} source={source} stem={fileStem(of, option, source)} />
      </div>
    </figure>
  );
}
