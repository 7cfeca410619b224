import { Tags } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AttributeSummary } from '../../shared/network-summary.ts';
import { showModal } from '../app/store.ts';
import { Button } from '../design/button.tsx';

export const NamingButton = ({ attribute }: { attribute: AttributeSummary }): ReactNode => (
  <Button size="small" onClick={() => showModal({ kind: 'naming', attribute })}>
    <Tags /> Names and group
  </Button>
);
