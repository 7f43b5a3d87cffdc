import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { embeddedFile } from "../engine/embedded.ts";
import { imprint } from "../report/imprint.ts";

function Licences() {
  const [text, setText] = useState("");
  return (
    <details
      class="disclosure licences"
      onToggle={async () => setText(await (await embeddedFile("notices.txt")).text())}
    >
      <summary>Licences</summary>
      <pre>{text}</pre>
    </details>
  );
}

export function Footer({ children }: { children?: ComponentChildren }) {
  return (
    <footer class="page-footer row help">
      <p>{imprint}</p>
      {children}
      <Licences />
    </footer>
  );
}
