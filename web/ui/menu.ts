import { useEffect, useRef, useState } from "preact/hooks";

/** A menu within `holder`, which Escape or a move elsewhere closes. `close` gives its button the focus again. */
export function useMenu<Holder extends HTMLElement>() {
  const holder = useRef<Holder>(null);
  const [isOpen, setOpen] = useState(false);
  function close() {
    setOpen(false);
    holder.current?.querySelector("button")?.focus();
  }
  useEffect(() => {
    if (!isOpen) return;
    const control = new AbortController();
    const leave = (event: Event) => holder.current?.contains(event.target as Node) || setOpen(false);
    for (const type of ["pointerdown", "focusin"]) addEventListener(type, leave, control);
    addEventListener("keydown", (event) => event.key === "Escape" && close(), control);
    return () => control.abort();
  }, [isOpen]);
  return { holder, isOpen, setOpen, close };
}
