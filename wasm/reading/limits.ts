// The limits on files. Those on rows, columns and cells are in core/data/limits.hpp.
import { Refusal } from "../protocol.ts";

export function tooLarge(problem: string): Refusal {
  return new Refusal({ code: "too_large", message: problem });
}

/** To be called before the file is even read. */
export function checkFileSize(bytes: number) {
  if (bytes <= 1e9) return;
  const size = (bytes / 1e9).toFixed(1);
  throw tooLarge(
    `The file is too large: ${size} GB, and the limit is 1 GB. Export only the columns that you need.`,
  );
}
