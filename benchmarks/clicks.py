"""From a click on the board to its first changed pixel, in JupyterLab in Chromium.

The page notes the time of each mouse press, and the time at which the motion's first frame is
drawn, or else ipycanvas copies one whose pixels differ. Autosave is on, as it is for a learner.
Greedy chooses the moves; the pointer rests on each target first, as a hand would.
"""

import statistics
import sys
import tempfile
from collections.abc import Iterator

import gamecore
from gamecore.draw.table import Focus, table_of
from gamecore.engine.game import Game
from tests.browser.driver import Lab, Tab

SETUPS = {"skies": {"threat": 1}, "stellarium": {}, "sillage": {"players": 5}}
CLICKS = 20
STOPWATCH = """canvas => {
  const pen = canvas.getContext('2d'), draw = pen.drawImage.bind(pen);
  const image = () => pen.getImageData(0, 0, canvas.width, canvas.height);
  const pixels = () => new Uint32Array(image().data.buffer);
  window.arm = () => { window.before = pixels(); window.pressed = window.lag = null };
  window.addEventListener('mousedown', event => { window.pressed = event.timeStamp }, true);
  new MutationObserver(() => {
    const stage = document.querySelector('.gc-stage');
    if (!stage || !window.pressed || window.lag !== null) return;
    stage.getContext('2d').getImageData(0, 0, 1, 1);
    window.lag = performance.now() - pressed;
  }).observe(canvas.parentElement, { childList: true });
  pen.drawImage = (...args) => {
    draw(...args);
    if (!window.pressed || window.lag !== null) return;
    pen.getImageData(0, 0, 1, 1);  // waits for the drawing to be done
    const now = performance.now();
    if (pixels().some((pixel, i) => pixel !== before[i])) window.lag = now - pressed;
  };
}"""


def route(game: Game, move: str) -> list[tuple[object, str]]:
    """The scenes and areas to click for a move, up to three deep. Empty if it has no area."""
    table, view = table_of(game.rules), game.state
    paths: list[tuple[tuple[str, ...], list[tuple[object, str]]]] = [((), [])]
    for picked, path in paths:
        scene = table.scene(view, Focus("all", game.legal_moves(), picked))
        for area in scene.areas:
            if scene.area_at(area.x + area.w / 2, area.y + area.h / 2) is not area:
                continue
            if area.move == move:
                return [*path, (scene, area.key)]
            if area.pick and len(path) < 2 and area.pick not in dict(paths):
                paths.append((area.pick, [*path, (scene, area.key)]))
    return []


def lags(tab: Tab, game: Game) -> Iterator[float]:
    greedy, table = gamecore.bot(game.rules.name, "greedy"), table_of(game.rules)
    tab.wait_until(tab.is_drawn)
    tab.canvas().evaluate(STOPWATCH)
    while not game.over:
        move = greedy.choose(game)
        clicks = route(game, move)
        for scene, key in clicks:
            where = tab.point(scene, key)
            tab.page.wait_for_timeout(400)
            tab.page.evaluate("arm()")
            tab.page.mouse.click(*where)
            tab.page.wait_for_timeout(400)  # first, since polling the page would slow the click
            tab.settle()  # a slow click must count too
            if lag := tab.page.evaluate("window.lag"):  # picking the last die changes nothing
                yield lag
        if not clicks:
            tab.type_move(move)
            tab.page.wait_for_timeout(250)
        while move:
            game.play(move)
            move = not game.over and table.plays_itself(game.state, game.legal_moves())


def measure(lab: Lab, name: str) -> None:
    whole, greedy = gamecore.new(name, seed=7, **SETUPS[name]), gamecore.bot(name, "greedy")
    while not whole.over:
        whole.play(greedy.choose(whole))
    decisions = [number for number, step in enumerate(whole.steps) if step.actor >= 0]
    for stage, first in (("early", decisions[0]), ("late", decisions[-35])):
        game, path = whole.fork(first), lab.folder / f"{name}-{stage}.json"
        game.save(path)
        code = f"import gamecore\ngamecore.play(gamecore.load({path.name!r}), open_hands=True)"
        times = [lag for lag, _ in zip(lags(lab.run(code), game), range(CLICKS), strict=False)]
        median, worst = statistics.median(times), max(times)
        print(f"{name}, {stage}: median {median:.0f} ms, worst {worst:.0f} ms, {len(times)} clicks")
        lab.close_tabs()


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Lab(folder, env={"GAMECORE_AUTOSAVE": f"{folder}/saves"}) as lab,
    ):
        for name in sys.argv[1:] or SETUPS:
            measure(lab, name)
