// Clicks a move, and gives the milliseconds until the new position has been painted.
// A click that is only a step of a move needs no kernel, and gives null.
async () => {
  const whole = document.querySelectorAll(".tt-move[data-move]");
  const moves = whole.length ? whole : document.querySelectorAll(".tt-move");
  const move = moves[Math.floor(Math.random() * moves.length)];
  const stamp = () => document.querySelector(".tt-game").dataset.stamp;
  const frame = () => new Promise(requestAnimationFrame);
  const [before, start] = [stamp(), performance.now()];
  move?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  if (!whole.length) return null;
  while (stamp() === before) await frame();
  await new Promise((painted) => setTimeout(painted));
  return performance.now() - start;
}
