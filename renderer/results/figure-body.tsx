import { clsx } from 'clsx';
import { use, type ReactNode } from 'react';
import { altText } from '../charts/describe.ts';
import type { Figure, Source } from '../charts/figure.ts';
import { GridTable } from '../charts/grid-table.tsx';
import { Legend } from '../charts/legend.tsx';
import { PanelCanvas } from '../charts/panel-canvas.tsx';
import { PanelSvg } from '../charts/panel-svg.tsx';
import { panelGrid } from '../charts/tabulate.ts';
import { ScrollRegion } from '../design/scroll-region.tsx';
import { PaperWidthContext } from './paper-width.ts';

const GAP = 14;
/** A taller panel is printed smaller, so that two share a page. */
const TALL = 430;

export function FigureChart({ figure, source }: { figure: Figure; source: Source }): ReactNode {
  const paperWidth = use(PaperWidthContext);
  const { panels, across, panelHeight } = figure;
  const common = { height: panelHeight, synthetic: source.synthetic };
  // Chromium breaks badly across pages inside a grid, so each row is a grid of its own.
  const rows = Array.from({ length: Math.ceil(panels.length / across) }, (_, row) =>
    panels.slice(row * across, (row + 1) * across),
  );
  return (
    <div>
      <Legend figure={figure} />
      <div
        className="panels"
        // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- the picture is made of several canvases
        role="img"
        aria-label={altText(figure, source)}
      >
        {rows.map((row, at) => (
          <div
            key={at}
            className={clsx('panel-row', panelHeight > TALL && 'tall')}
            style={{ gap: GAP, marginTop: at > 0 ? GAP : 0, gridTemplateColumns: `repeat(${across}, minmax(0, 1fr))` }}
          >
            {row.map((panel, index) =>
              paperWidth === null ? (
                <PanelCanvas key={index} panel={panel} {...common} />
              ) : (
                <PanelSvg
                  key={index}
                  panel={panel}
                  {...common}
                  width={Math.floor((paperWidth - GAP * (across - 1)) / across)}
                />
              ),
            )}
          </div>
        ))}
      </div>
    </div>
  );
}

export function FigureTables({ figure }: { figure: Figure }): ReactNode {
  const hasIntervals = figure.panels.some(({ series }) =>
    series.some(({ points }) => points.some(({ interval }) => interval)),
  );
  return (
    <ScrollRegion label={`Values of: ${figure.title}`} className="figure-tables stack">
      {figure.panels.map((panel, index) => (
        <GridTable key={index} grid={panelGrid(panel)} caption={panel.title ?? panel.y.title} />
      ))}
      {hasIntervals && <p className="exhibit-notes">Below each value: {figure.spread ?? '95% interval'}.</p>}
    </ScrollRegion>
  );
}
