/** Hands a file to the browser to save. Nothing leaves the computer. */
export function saveFile(fileName: string, content: BlobPart, type = "application/octet-stream") {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = fileName;
  link.click();
  // Browsers read the address after this task, some only when their dialogue closes.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
