import { h } from "./kit/dom.js";
import { linkTo } from "./kit/blocks.js";
import { heldTheme } from "./kit/theme.js";

function game(page, tile) {
  return h(
    "article.tt-tile",
    tile.picture && h("a", { ...linkTo(page, tile.to), tabindex: -1 }, h("img", { src: tile.picture, alt: `The board of ${tile.title}` })),
    h("h2", tile.title),
    h("p.tt-quiet", `About ${tile.minutes} minutes · ${tile.players} players`),
    h("p.tt-blurb", tile.blurb),
    h(
      "div.tt-row",
      h("a.tt-button.tt-primary", { ...linkTo(page, tile.to), "aria-label": `Play ${tile.title}` }, "Play"),
      tile.lesson && h("a.tt-button", { ...linkTo(page, tile.lesson), "aria-label": `Lesson on ${tile.title}` }, "Lesson"),
    ),
  );
}

export default function draw(page, { games, further }) {
  const more = (tile) => h("a.tt-tile.tt-further", linkTo(page, tile.to), h("h2", `${tile.title} →`), h("p", tile.blurb));
  return h(
    "div.tt-start",
    h("h1", "Play the game. Know the odds."),
    h("p.tt-lead", "Real tabletop games that show you the exact chance of every roll. Pick one: a bot is waiting, and you need not know the rules."),
    h("div.tt-tiles", games.map((tile) => game(page, (!page.inLab && tile.themes[heldTheme()]) || tile))),
    h("div.tt-tiles.tt-narrow", further.map(more)),
    h("p.tt-quiet", "Unofficial. The games belong to their makers, and most cards here are stand-ins."),
  );
}
