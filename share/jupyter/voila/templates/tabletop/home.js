// The start page is beside the games' notebooks, and above the lessons'.
{
  const bar = document.querySelector(".tt-home");
  if (/(\/|\/index\.ipynb)$/.test(location.pathname)) bar?.remove();
  else if (/\/lessons\/[^/]+$/.test(location.pathname))
    bar?.querySelector("a")?.setAttribute("href", "../index.ipynb");
}
