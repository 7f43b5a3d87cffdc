import { Button } from "../ui/controls.tsx";
import { saveFile } from "../ui/download.ts";

/** Taken before the page mounts, so it holds nothing that was typed or loaded. */
const cleanPage = `<!doctype html>\n${document.documentElement.outerHTML}`;

export function SaveCleanCopy() {
  return (
    <Button
      kind="quiet"
      small
      icon="download"
      onClick={() => saveFile("restrata.html", cleanPage, "text/html")}
    >
      Save this page for offline use
    </Button>
  );
}
