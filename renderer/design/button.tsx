import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, MouseEvent, ReactNode } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'primary' | 'quiet' | 'danger';
  size?: 'small' | 'large';
}

export function Button({ variant, size, className, onClick, ...rest }: ButtonProps): ReactNode {
  // The second click of a double click would repeat the action, or press whatever has taken the button's place.
  function press(event: MouseEvent<HTMLButtonElement>): void {
    if (event.detail > 1 && rest['aria-pressed'] === undefined) event.preventDefault();
    else onClick?.(event);
  }
  return <button type="button" className={clsx('button', variant, size, className)} onClick={press} {...rest} />;
}

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  onClick: () => void;
}

export function IconButton({ icon: Icon, label, onClick }: IconButtonProps): ReactNode {
  return (
    <Button variant="quiet" aria-label={label} title={label} onClick={onClick}>
      <Icon />
    </Button>
  );
}
