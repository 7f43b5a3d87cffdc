import { route } from "../shell/route.ts";
import { useStore } from "../ui/store.ts";

const ways = [
  ["patient", "One patient"],
  ["predict", "A whole cohort"],
  ["validate", "Check on my cohort"],
  ["type-model", "Type in a model"],
];

/** Links between the screens that use a risk model. */
export function Ways() {
  const { screen } = useStore(route);
  return (
    <nav class="ways" aria-label="Ways to use a model">
      {ways.map(([id, label]) => (
        <a key={id} href={`#${id}`} aria-current={id === screen ? "page" : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
}
