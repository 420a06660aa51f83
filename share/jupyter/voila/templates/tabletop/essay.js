// ipywidgets gives a slider's handle no name that a screen reader could say.
{
  const handles = document.getElementsByClassName("noUi-handle");
  new MutationObserver(() => {
    for (const handle of handles)
      handle.ariaLabel ||=
        handle.closest(".widget-slider")?.querySelector(".widget-label")?.textContent ?? null;
  }).observe(document.documentElement, { childList: true, subtree: true });
}
