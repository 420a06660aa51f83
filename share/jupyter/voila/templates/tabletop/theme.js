// Light or dark: as the address asks, or else as the device is set.
{
  const asked = /dark|light/i.exec(new URLSearchParams(location.search).get("theme") ?? "");
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => {
    document.documentElement.dataset.ttTheme = asked?.[0].toLowerCase() ?? (dark.matches ? "dark" : "light");
  };
  dark.addEventListener("change", follow);
  follow();
}

// The chocolate theme, linked or held by widgets/kit/theme.js, must be in the title from the start.
{
  const linked = new URLSearchParams(location.search).get("theme")?.trim().toLowerCase();
  let held = linked === "chocolate";
  try {
    if (held) localStorage.setItem("tabletop:theme", linked);
    held ||= linked !== "beer" && localStorage.getItem("tabletop:theme") === "chocolate";
  } catch {} // storage can be blocked
  const beer = "The Belgian Beers Race";
  if (held && document.title === beer) {
    document.title = "The Belgian Chocolate Race";
    const heading = new MutationObserver(() => {
      for (const el of document.querySelectorAll("h1")) if (el.textContent === beer) el.textContent = document.title;
    });
    heading.observe(document.documentElement, { childList: true, subtree: true });
    addEventListener("DOMContentLoaded", () => heading.disconnect());
  }
}
