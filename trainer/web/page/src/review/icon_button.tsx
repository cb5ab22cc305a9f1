const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  back: "M15 6l-6 6 6 6",
  on: "M9 6l6 6-6 6",
  previous: "M6 6v12M18 6l-8 6 8 6z",
  next: "M18 6v12M6 6l8 6-8 6z",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-4",
  bin: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  follow: "M12 2v4M12 18v4M2 12h4M18 12h4M6 12a6 6 0 1012 0 6 6 0 10-12 0M12 12h.01",
  pen: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  "top-down": "M6 3h12v18H6zM6 12h12M10 3v3h4V3M10 21v-3h4v3",
  isometric: "M2 13l12-7 8 5-12 7zM8 9.5l8 5",
};

interface Props {
  icon: keyof typeof ICONS;
  label: string;
  /** The key that does the same. */
  shortcut?: string;
  onClick(): void;
  disabled?: boolean;
  pressed?: boolean;
  primary?: boolean;
}

export function IconButton({ icon, label, shortcut, onClick, disabled, pressed, primary }: Props) {
  return (
    <button
      type="button"
      class={primary ? "review-icon primary" : "review-icon"}
      aria-label={label}
      aria-pressed={pressed}
      title={shortcut ? `${label} (${shortcut})` : label}
      disabled={disabled}
      onClick={onClick}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
}
