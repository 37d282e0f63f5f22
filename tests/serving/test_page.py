import re
import shutil

import pytest
from answers import join_results
from playwright.sync_api import expect, sync_playwright
from servers import build_result, build_slot, run_server

from mondegreen import Alternative, Slot

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
MARKUP = "<img src=x onerror=alert(1)>"
# Stands in for the microphone and the browser's recognition service. A test ends the session.
FAKE_RECOGNIZER = """
window.SpeechRecognition = class {
  start() { window.session = this; }
  stop() { this.onend(); }
  hear(texts) {
    this.onresult({results: [texts.slice(0, this.maxAlternatives).map((transcript) => ({transcript, confidence: 0}))]});
    this.onend();
  }
  fail(error) { this.onerror({error}); this.onend(); }
};
"""

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="chromium is not on PATH")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def site(model_directory):
    with (
        run_server(model_directory / "typed.mdg", MONDEGREEN_TOKEN="s3cret") as server,
        sync_playwright() as playwright,
    ):
        yield server.url, playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(site):
    """The page with its token given. It must raise no error and ask no other server for anything."""
    url, browser = site
    errors = []
    with browser.new_page(base_url=url) as page:
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: request.url.startswith((url, "data:")) or errors.append(request.url))
        page.add_init_script(FAKE_RECOGNIZER)
        page.goto("/")
        expect(page.get_by_role("alert")).to_contain_text("token")
        page.get_by_label("Token").fill("s3cret")
        page.get_by_label("Token").blur()
        expect(page.locator("#labels")).to_be_visible()
        yield page
    assert errors == []


def submit_text(page, text):
    page.get_by_label("What the recogniser heard").fill(text)
    page.get_by_role("button", name="Parse").click()


def test_a_new_user_sees_the_labels_and_can_try_an_example(page):
    expect(page.locator("#labels")).to_contain_text(re.compile("lights_on.*room.*attic"))
    expect(page.locator("#model")).to_have_text("typed.mdg")
    page.locator("#examples button").first.click()
    expect(page.locator("#verdict")).to_have_text("1 command")

    submit_text(page, "💡 switch the lights on in the lounge\n")
    expect(page.locator("#commands")).to_contain_text(re.compile("lights_on.*room.*living room.*lounge"))
    expect(page.locator("mark")).to_have_text("lounge")

    submit_text(page, "")
    expect(page.locator("#reason")).to_have_text("Nothing was said.")
    expect(page.locator("#result h2")).to_have_text("No action")


def test_a_list_and_an_expected_slot_go_with_the_call(page):
    page.locator("#options summary").click()
    page.get_by_label("Slot that it asked for").select_option("contact")
    page.get_by_label("Its values").fill("Rose Knightley\n\n")
    submit_text(page, "call rose nightly")
    expect(page.get_by_role("alert")).to_contain_text("Choose the slot")
    page.get_by_label("Slot to give a list").select_option("contact")
    with page.expect_request("**/parse") as request:
        submit_text(page, "call rose nightly")
    assert request.value.post_data_json["expect"] == "contact"
    expect(page.locator("#commands strong")).to_have_text("Rose Knightley")


def test_speak_parses_every_alternative_and_reports_a_failure(page):
    button = page.locator("#speak")
    button.click()
    expect(button).to_have_text("Stop")
    page.evaluate("session.hear(['ring otis please', ' ring oat is please'])")
    expect(page.locator("#nbest li")).to_have_text(["ring otis please", "ring oat is please"])
    expect(page.locator("#commands b")).to_have_text("call")
    button.click()
    page.evaluate("session.fail('not-allowed')")
    expect(page.get_by_role("alert")).to_contain_text("microphone")
    button.click()
    button.click()
    expect(button).to_have_text("Speak")


def test_a_slow_response_shows_progress_and_never_overwrites_a_newer_one(page):
    pending_routes = []
    page.route("**/parse", lambda route: pending_routes.append(route), times=1)
    submit_text(page, "turn on the attic lights")
    expect(page.get_by_role("status")).to_have_text("Parsing…")
    with page.expect_event("requestfailed"):
        submit_text(page, "call otis")
    expect(page.locator("#commands b")).to_have_text("call")
    pending_routes[0].fulfill(json=build_result(["stale"]).to_dict())
    expect(page.get_by_role("status")).to_be_empty()
    expect(page.locator("#commands b")).to_have_text("call")


def test_failures_are_explained(page):
    alert = page.get_by_role("alert")
    submit_text(page, "a" * 3000)
    expect(alert).to_contain_text("limit")
    for handle_route, expected in [
        (lambda route: route.abort(), "does not answer"),
        (lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"), "status 502"),
    ]:
        page.route("**/parse", handle_route, times=1)
        submit_text(page, "call otis")
        expect(alert).to_contain_text(expected)
    for token in ("wrong", "пароль"):
        page.get_by_label("Token").fill(token)
        submit_text(page, "call otis")
        expect(alert).to_contain_text("That token is wrong")
    expect(page.locator("#result")).to_be_hidden()


def test_commands_fit_a_phone_and_markup_stays_text(page):
    markup_slot = Slot(MARKUP, MARKUP, 0.5, None, MARKUP, 0, 0, len(MARKUP), (Alternative(MARKUP, 0.1),))
    result = join_results(
        build_result([MARKUP], markup_slot, build_slot("room", None)),
        build_result(["call"], build_slot("contact", "Featherstonehaugh")),
    )
    page.route("**/parse", lambda route: route.fulfill(json=result.to_dict()))
    page.set_viewport_size({"width": 390, "height": 800})
    submit_text(page, MARKUP)
    expect(page.locator("#verdict")).to_have_text("2 commands")
    expect(page.locator("#commands b")).to_have_text([MARKUP, "call"])
    expect(page.locator("#commands dd")).to_contain_text([MARKUP, "no value fits", "implied"])
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator("#commands strong").last.evaluate("word => word.getClientRects().length") == 1


def test_the_openapi_page_needs_no_other_server(page):
    page.goto("/docs")
    page.get_by_text("/parse", exact=True).click()
    expect(page.get_by_text("The body is not JSON.")).to_be_visible()
