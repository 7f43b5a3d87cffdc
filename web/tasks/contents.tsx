import type { Section } from "../../wasm/report.ts";

import { Button } from "../ui/controls.tsx";

/** Buttons, not links: the address's fragment names the screen. */
function jumpTo(selector: string) {
  const target = document.querySelector<HTMLElement>(selector);
  if (!target) return;
  if (target instanceof HTMLDetailsElement) target.open = true;
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

/** Stays beside a long report, below the form. Only wide screens have room for it. */
export function Contents({ sections, hasDownloads }: { sections: Section[]; hasDownloads: boolean }) {
  const places = [
    { title: "The answer", selector: ".result" },
    ...sections
      .filter(({ title }) => title)
      .map(({ id, title }) => ({ title, selector: `[data-section="${CSS.escape(id)}"]` })),
    ...(hasDownloads ? [{ title: "Downloads", selector: ".downloads" }] : []),
  ];
  return (
    <nav class="contents" aria-label="In this result">
      <p class="eyebrow">In this result</p>
      {places.map(({ title, selector }) => (
        <Button key={selector} kind="quiet" small onClick={() => jumpTo(selector)}>
          {title}
        </Button>
      ))}
    </nav>
  );
}
