from tests.browser import harness
from tests.browser.harness import press
from tests.browser.lesson_steps import play_and_pool


def test_results_reach_the_teachers_chart_and_outlast_a_restart(visit, tmp_path):
    teacher, pupil = visit(), visit(width=390)
    with harness.classroom(tmp_path) as server:
        screen = teacher.open(server, "lessons/teacher", f"?join={server.codes['teacher']}")
        press(screen, "Start a self-paced class")
        screen.get_by_text("0 pupils counted").wait_for()
        page = pupil.open(server, "lessons/soccer", f"?join={server.codes['pupil']}")
        play_and_pool(page)
        screen.get_by_text("1 pupil counted").wait_for()
        screen.locator(".tt-plot").first.scroll_into_view_if_needed()
        screen.wait_for_selector(".tt-plot svg")
        for tab in (screen, page):
            tab.goto("about:blank")
    with harness.classroom(tmp_path, port=server.port):
        teacher.open(server, "lessons/teacher").get_by_text("1 pupil counted").wait_for()
        pupil.open(server, "lessons/soccer").get_by_text("are with your teacher").wait_for()
        for tab in (screen, page):
            tab.goto("about:blank")
