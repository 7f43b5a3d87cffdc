import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { version } from "../../package.json";
import { embeddedFile } from "../engine/embedded.ts";

function Licences() {
  const [text, setText] = useState("");
  return (
    <details class="disclosure licences" onToggle={() => embeddedFile("notices.txt").text().then(setText)}>
      <summary>Licences</summary>
      <pre>{text}</pre>
    </details>
  );
}

export function Footer({ children }: { children?: ComponentChildren }) {
  return (
    <footer class="page-footer row help">
      <p>Restrata {version} is for research and teaching. It is not a certified medical device.</p>
      {children}
      <Licences />
    </footer>
  );
}
