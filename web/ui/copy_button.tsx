import type { ComponentProps } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./controls.tsx";

interface Content {
  text: string;
  html?: string;
}

/** By the copy event, since a page served without HTTPS has no navigator.clipboard. */
function copy({ text, html }: Content): boolean {
  function fill(event: ClipboardEvent) {
    event.clipboardData?.setData("text/plain", text);
    if (html) event.clipboardData?.setData("text/html", html);
    event.preventDefault();
  }
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isCopied;
}

/** For a moment after a press, it says how that went. */
export function CopyButton({
  content,
  children = "Copy",
  ...rest
}: Omit<ComponentProps<typeof Button>, "content"> & { content(): Content }) {
  const [outcome, setOutcome] = useState<"Copied" | "Not copied">();
  function press() {
    setOutcome(copy(content()) ? "Copied" : "Not copied");
    setTimeout(() => setOutcome(undefined), 2500);
  }
  return (
    <Button {...rest} icon={outcome ? (outcome === "Copied" ? "check" : "close") : "copy"} onClick={press}>
      {children}
      <span class={outcome === "Not copied" ? "help" : "unseen"} role="status">
        {outcome}
      </span>
    </Button>
  );
}
