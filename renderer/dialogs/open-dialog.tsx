import type { ReactNode } from 'react';
import { useStore } from '../app/store.ts';
import { ChangePassphraseDialog } from './change-passphrase-dialog.tsx';
import { DeleteAuditDialog, DeleteRunDialog } from './delete-dialogs.tsx';
import { EditRunDialog } from './edit-run-dialog.tsx';
import { ExportDialog } from './export-dialog.tsx';
import { NamingDialog } from './naming-dialog.tsx';
import { RenameAuditDialog } from './rename-audit-dialog.tsx';
import { UnlockDialog } from './unlock-dialog.tsx';

/** Whichever dialog the store asks for. */
export function OpenDialog(): ReactNode {
  const modal = useStore((store) => store.modal);
  switch (modal?.kind) {
    case 'unlock':
      return <UnlockDialog key={modal.file.token} file={modal.file} />;
    case 'change-passphrase':
      return <ChangePassphraseDialog encrypted={modal.file.encrypted} />;
    case 'rename-audit':
      return <RenameAuditDialog file={modal.file} />;
    case 'delete-audit':
      return <DeleteAuditDialog file={modal.file} />;
    case 'export':
      return <ExportDialog run={modal.run} />;
    case 'naming':
      return <NamingDialog attribute={modal.attribute} />;
    case 'edit-run':
      return <EditRunDialog run={modal.run} />;
    case 'delete-run':
      return <DeleteRunDialog run={modal.run} />;
    default:
      return null;
  }
}
