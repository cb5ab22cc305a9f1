import type { ComponentChildren } from "preact";
import type { useRequest } from "./games/use_request";
import { request, unanswered } from "./requests";

const KEPT_MS = 60_000; // Safari reads the file only once it has asked where to put it

interface Props {
  href: string;
  class?: string;
  /** Whoever holds it shows its `problem`. */
  work: ReturnType<typeof useRequest>;
  first?: () => Promise<void>;
  children: ComponentChildren;
}

/** It fetches the file itself: a browser would save a refusal as though it were the file, or say nothing. */
export function DownloadLink({ href, work, first, children, ...look }: Props) {
  function download(event: MouseEvent): void {
    event.preventDefault();
    if (work.isBusy) return;
    work.run(async () => {
      await first?.();
      await save(await request("GET", href));
    });
  }
  return (
    <a href={href} {...look} aria-busy={work.isBusy} onClick={download}>
      {children}
    </a>
  );
}

export async function save(answer: Response): Promise<void> {
  const name = fileName(answer.headers.get("Content-Disposition") ?? "");
  saveAs(name, await answer.blob().catch(unanswered));
}

export function saveAs(name: string, content: Blob): void {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(content),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}

function fileName(disposition: string): string {
  const whole = /filename\*=UTF-8''([^;]+)/.exec(disposition)?.[1];
  return whole ? decodeURIComponent(whole) : (/filename="([^"]+)"/.exec(disposition)?.[1] ?? "");
}
