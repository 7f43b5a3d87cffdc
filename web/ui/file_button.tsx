import type { ComponentProps } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "./controls.tsx";

/** A button that asks for one file. The same file can be chosen again. */
export function FileButton({
  accept,
  onFile,
  ...rest
}: ComponentProps<typeof Button> & { accept?: string; onFile(file: File): void }) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...rest} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        accept={accept}
        hidden
        onChange={({ currentTarget: input }) => {
          if (input.files?.[0]) onFile(input.files[0]);
          input.value = "";
        }}
      />
    </>
  );
}
