import csv
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

MARKUP = "<img src=x onerror=\"document.title='run'\"> 😀 you idiot"
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    """A phone's screen."""
    page = browser.new_page(viewport={"width": 360, "height": 740})
    failures = []
    page.on("pageerror", lambda failure: failures.append(failure))
    yield page
    assert (failures, page.title()) == ([], "Seemly")
    page.close()


def test_typing_by_keyboard_behind_a_key(serve, page):
    server = serve(env={"SEEMLY_API_KEYS": "sesame"})
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(server.url)
    page.get_by_label("API key").fill("sesame")
    page.keyboard.press("Enter")
    expect(page.locator("#scores dt").first).to_have_text("offensive")
    page.keyboard.press("Tab")
    page.keyboard.type(MARKUP)
    expect(page.locator("#marked")).to_have_text(MARKUP)
    expect(page.locator("#marked mark").last).to_have_text("idiot")
    expect(page.locator("#verdict")).to_contain_text("Flagged")
    expect(page.locator("dt.moot")).to_have_count(0)
    page.locator("#text").fill("lovely day")
    expect(page.locator("dt.moot")).to_have_text(["targeted", "individual", "group", "other"])
    assert all(url.startswith(server.url) and "sesame" not in url for url in asked)


def test_reviewing_a_file(serve, page, tmp_path):
    server = serve("--feedback", tmp_path / "f.db")
    with (tmp_path / "chat.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=";").writerows([["id", "Message"], [1, "lovely day"], [2, MARKUP], [3, ""]])
    page.goto(server.url, wait_until="networkidle")
    page.locator("#file").set_input_files(tmp_path / "chat.csv")
    texts = page.locator("#rows .quoted")
    expect(texts).to_have_text([MARKUP, "lovely day", ""])
    expect(page.locator("#summary")).to_contain_text("1 of 3 rows")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.get_by_role("button", name="This is fine").press("Enter")
    expect(page.get_by_text("Saved as feedback")).to_be_visible()
    assert [(e["text"], e["labels"]) for e in server.ok("/v1/feedback")["entries"]] == [(MARKUP, {"offensive": 0})]
    page.get_by_role("button", name="Row", exact=True).press("Enter")
    expect(texts).to_have_text(["lovely day", MARKUP, ""])
    page.get_by_label("Threshold").press("Home")
    expect(page.locator("#summary")).to_contain_text("2 of 3 rows")
    expect(page.locator("#policy-line")).to_have_text("offensive = 0.00")
    assert "targeted" not in page.locator("#score").inner_text()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").press("Enter")
    with open(download.value.path(), newline="") as file:
        assert [row["seemly_flagged"] for row in csv.DictReader(file, delimiter=";")] == ["true", "true", ""]


def test_a_page_of_another_origin_is_refused(serve, server, page, tmp_path):
    victim = serve("--feedback", tmp_path / "f.db")
    page.goto(server.url + "/healthz")
    body = '{"text": "planted", "flagged": true}'
    page.evaluate(
        "([url, body]) => fetch(url, {method: 'POST', mode: 'no-cors', body})", [victim.url + "/v1/feedback", body]
    )
    assert victim.ok("/v1/feedback") == {"entries": []}
    assert 'route="/v1/feedback",status="403"' in victim.ok("/metrics").decode()
    page.goto(server.url)
