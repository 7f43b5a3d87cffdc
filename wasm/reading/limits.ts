// The limit on a file's size, which is that of a string. The others are in core/data/limits.hpp.
import { Refusal } from "../protocol.ts";

/** To be called before the file is even read. */
export function checkFileSize(bytes: number) {
  if (bytes <= 5e8) return;
  const size = Math.ceil(bytes / 1e6).toLocaleString("en-GB");
  const message = `The file is too large: ${size} MB, and the limit is 500 MB. Export only the columns that you need.`;
  throw new Refusal({ code: "too_large", message });
}
