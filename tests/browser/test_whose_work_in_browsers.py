"""Work belongs to a person, and not to an address or a device."""

import json
import os
import signal

from tabletop.classroom.classes import Classes
from tests.browser import harness
from tests.browser.harness import press

LESSON = "lessons/soccer"


def predict(page, guess):
    page.get_by_role("radio").first.check()
    page.locator(".ls-guess input").fill(guess)
    press(page, "Lock in my prediction")
    page.wait_for_selector(".ls-prompt")


def step(page):
    return page.locator(".tt-tab[aria-current] span").inner_text()


def test_work_follows_its_owner_over_ports_a_hub_and_a_file(voila, visit, tmp_path):
    tab = visit()
    page = tab.open(voila, LESSON)
    predict(page, "41")
    page.get_by_text("Where work is kept").click()
    with page.expect_download() as exported:
        press(page, "Export all my work")
    exported.value.save_as(file := tmp_path / "work.json")
    held = page.evaluate("Object.entries(localStorage)")

    def with_that_storage(server):
        page.goto(f"{server.url}/voila/render/index.ipynb")
        page.evaluate("(held) => held.forEach((item) => localStorage.setItem(...item))", held)
        return tab.open(server, LESSON)

    own = {"TABLETOP_WORK": str(tmp_path / "work")}
    with harness.tabletop("serve", env=own) as server:
        assert step(with_that_storage(server)) == "Play"
        page.goto("about:blank")
    with harness.tabletop("serve", env=own) as server:
        assert step(tab.open(server, LESSON)) == "Play"
        for kernel in server.kernels():  # ours. After a fork's crash, kernels start afresh
            os.kill(kernel.pid, signal.SIGSEGV)
        page.wait_for_selector(".tt-lost")
        page.set_extra_http_headers({"X-Forwarded-For": "192.0.2.1"})
        assert step(tab.open(server, LESSON)) == "Predict"  # whoever a proxy brings
        assert not server.kernels()
        page.goto("about:blank")

    with harness.tabletop("serve", env={"JUPYTERHUB_USER": "ben"}) as server:
        assert step(with_that_storage(server)) == "Predict"
        page.get_by_text("some here may be yours").click()
        (tmp_path / "other.json").write_text("[1]")
        page.get_by_label("Import work").set_input_files(tmp_path / "other.json")
        page.get_by_text("That is not a file from").wait_for()
        work = json.loads(file.read_text())
        work["records"] = [one | {"at": 2e9} for one in work["records"]]
        file.write_text(json.dumps(work))
        page.get_by_label("Import work").set_input_files(file)
        page.wait_for_selector(".ls-prompt")
        press(page, "It is mine")
        assert all(key.startswith("ben@") for key in page.evaluate("Object.keys(localStorage)"))
        page.goto("about:blank")
    tab.faults.clear()  # of the line that was broken


def test_back_on_a_shared_phone_and_two_servers_on_one_machine(browser, visit, tmp_path):
    with harness.classroom(tmp_path / "a") as server, harness.classroom(tmp_path / "b") as other:
        classes, page = Classes(tmp_path / "a" / "results.sqlite"), visit(width=390).page
        first, second = classes.start("soccer", 1), classes.start("clutch", 1)
        page.goto(f"{server.url}/?join={first.code}")
        predict(page, "41")
        [own] = [one.pupil for one in classes.standings(first.id)]
        page.goto(f"{other.url}/?join={other.codes['pupil']}")
        page.wait_for_selector(".tt a")
        page.goto(f"{server.url}/?join={first.code}")
        press(page, f"Yes, I am {own.name}")
        page.wait_for_selector(".ls-prompt")
        page.goto(f"{server.url}/?join={second.code}")
        page.wait_for_selector(".ls-guess")
        page.go_back()
        page.get_by_text("Who is here now?").wait_for()
        assert own.code not in page.content()
        page.get_by_role("textbox").fill(own.code)
        press(page, "Bring my work here")
        page.wait_for_selector(".ls-prompt")
        page.goto("about:blank")
