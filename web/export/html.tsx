// A report for paper or as a file of its own, in any DOM such as linkedom's.
import { render } from "preact";
import { imprint } from "../report/imprint.ts";
import { Headline, SectionView } from "../report/report_view.tsx";
import type { Manuscript } from "./manuscript.ts";

/** It runs no script and can fetch nothing. */
const policy =
  "default-src 'none'; style-src 'unsafe-inline'; font-src data:; form-action 'none'; base-uri 'none'";

export function paper(document: Document, manuscript: Manuscript): HTMLElement {
  const main = document.createElement("main");
  main.className = "paper report";
  render(
    <>
      <h1>{manuscript.title}</h1>
      <Headline report={manuscript} />
      {manuscript.sections.map((section) => (
        <SectionView key={section.id} section={section} />
      ))}
      <p class="help">{imprint}</p>
    </>,
    main,
  );
  return main;
}

export function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** `style` is the page's style sheet, with its fonts. */
export function htmlFile(document: Document, manuscript: Manuscript, style: string): string {
  return `<!doctype html>
<html lang="en-GB" class="on-paper">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(manuscript.title)}</title>
<style>${style}</style>
</head>
<body>${paper(document, manuscript).outerHTML}</body>
</html>
`;
}
