// Files that scripts/build_page.js packs into the page. The page's policy forbids fetching even these.

/** Base64 is decoded in pieces of this many characters (a multiple of four), so that no task is long. */
const pieceLength = 1 << 16;

export function embeddedFile(name: string): Response {
  const packed = document.getElementById(`file:${name}`)?.textContent;
  if (!packed) throw new Error(`This copy of the page lacks ${name}.`);
  let position = 0;
  const gzipped = new ReadableStream<BufferSource>({
    async pull(stream) {
      await new Promise((resolve) => setTimeout(resolve));
      const piece = atob(packed.slice(position, position + pieceLength));
      stream.enqueue(new Uint8Array(piece.length).map((_, index) => piece.charCodeAt(index)));
      position += pieceLength;
      if (position >= packed.length) stream.close();
    },
  });
  return new Response(gzipped.pipeThrough(new DecompressionStream("gzip")));
}
