import { Button } from "../ui/controls.tsx";
import { useMenu } from "../ui/menu.ts";
import logo from "./logo.svg";
import { type Screen, screens } from "./screens.ts";

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

/** Tasks stand in the bar where it is wide enough. The menu holds every screen. */
export function TopBar({ current }: { current?: Screen }) {
  const { holder, isOpen, setOpen } = useMenu();
  const links = (some: Screen[]) =>
    some.map((screen) => (
      <li key={screen.id} data-place={screen.place}>
        <a
          href={`#${screen.id}`}
          aria-current={screen === current ? "page" : undefined}
          onClick={() => setOpen(false)}
        >
          {screen.title}
        </a>
      </li>
    ));
  return (
    <header class="top-bar">
      <a class="brand" href="#home">
        <img src={logo} alt="" />
        Restrata
      </a>
      <nav ref={holder} aria-label="Screens">
        <ul class="bar-links">{links(screens.filter(({ place }) => place === "task"))}</ul>
        <Button kind="quiet" icon="menu" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          Menu
        </Button>
        {isOpen && <ul class="menu">{links(screens)}</ul>}
      </nav>
      <Button kind="quiet" icon="theme" aria-label="Switch between light and dark" onClick={switchTheme} />
    </header>
  );
}
