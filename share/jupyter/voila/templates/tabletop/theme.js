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
