// Copies of this page as files. They are made of its built parts, so nothing that is on screen can go along.

function copyOf(title: string, parts: string, ...additions: Node[]): string {
  const page = document.implementation.createHTMLDocument(title);
  const copies = (selector: string) =>
    [...document.querySelectorAll(selector)].map((part) => page.importNode(part, true));
  page.documentElement.lang = document.documentElement.lang;
  page.head.prepend(...copies("head > :is(meta, link, style)"));
  Object.assign(page.body, { spellcheck: false, translate: false });
  const holder = Object.assign(page.createElement("div"), { id: "app" });
  page.body.append(holder, ...additions, ...copies(`body > ${parts}`));
  return `<!doctype html>\n${page.documentElement.outerHTML}`;
}

export const wholePage = () => copyOf("Restrata", "[data-part]");

/** The engine and the calculator's scripts, with one model beside them. */
export function calculatorPage(title: string, source: string): string {
  const model = Object.assign(document.createElement("script"), { type: "application/json", id: "model" });
  // Without a "<", no label can end the block.
  model.textContent = JSON.stringify(source).replaceAll("<", "\\u003c");
  return copyOf(title, "[data-part=needed]", model);
}

/** The model's source, if this page is such a calculator. */
export function calculatorModel(): string | undefined {
  const block = document.querySelector("body > script#model");
  return block ? JSON.parse(block.textContent) : undefined;
}
