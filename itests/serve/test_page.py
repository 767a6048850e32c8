"""The web page, in Chromium. Screenshots go to target/screenshots."""

import functools
import http.server
import shutil
import threading
from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page, expect, sync_playwright
from running import EXAMPLES, ITESTS, PATIENCE, Server, copy_digits, snake_bundle

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    """It may throw no error, and ask nothing of another machine."""
    problems: list[object] = []
    with browser.new_context(viewport={"width": 1280, "height": 760}, ignore_https_errors=True) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda line: problems.append(line.text) if "Content Security" in line.text else None)
        page.on("request", lambda request: None if "://127.0.0.1:" in request.url else problems.append(request.url))
        yield page
    assert problems == []


def photograph(page: Page, name: str) -> None:
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.screenshot(path=ITESTS / f"target/screenshots/{name}.png")


def drop(page: Page, name: str, content: bytes) -> None:
    page.evaluate(
        """([name, bytes]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        [name, list(content)],
    )


def test_a_dropped_picture_shows_boxes_beside_text(page: Page, examples: Server) -> None:
    page.goto(examples.url)
    expect(page.locator("#ocr-models")).to_contain_text("starter")
    photograph(page, "welcome")
    drop(page, "<img src=x>.png", (EXAMPLES / "receipt.png").read_bytes())
    expect(page.locator("#text text").first).to_have_text("Harbour Rowing Club")
    expect(page.locator("#boxes polygon")).to_have_count(4)
    expect(page.locator("#file-name")).to_have_text("<img src=x>.png")
    left, right = (page.locator(f"#{side} polygon").first.bounding_box() for side in ("boxes", "text"))
    assert left and right and left["x"] + left["width"] < right["x"] and abs(left["y"] - right["y"]) < 8
    page.get_by_role("button", name="Lines").click()
    page.locator("#boxes [data-line='3']").hover()
    expect(page.locator("#text .lit")).to_contain_text("Total: $184.75")
    photograph(page, "lines")


def test_a_pdf_has_pages_and_a_bad_file_a_reason(page: Page, examples: Server) -> None:
    page.goto(examples.url)
    drop(page, "notes.txt", b"plain text")
    expect(page.get_by_role("alert")).to_contain_text("notes.txt: Invalid input file: it is no image")
    page.locator("#file").set_input_files(ITESTS / "pictures/paged/two.pdf")
    expect(page.locator("#page-number")).to_have_text("Page 1 of 2")
    first = page.locator("#boxes image").get_attribute("href")
    page.get_by_label("Next page").click()
    expect(page.get_by_label("Next page")).to_be_disabled()
    assert page.locator("#boxes image").get_attribute("href") != first
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_model_shows_its_graph_and_steps(page: Page, examples: Server) -> None:
    page.goto(examples.url + "/#models/starter-det")
    expect(page.locator(".graph > div").nth(1)).to_contain_text("conv2d")
    expect(page.locator(".steps li").first).to_contain_text(" ms")
    assert page.locator(".graph path").count() > page.locator(".graph circle").count() > 10
    page.get_by_label("Shape of x").fill("1x3x64x96")
    page.get_by_role("button", name="Time it").click()
    expect(page.locator(".steps li").first).to_contain_text("1×3×64×96")
    photograph(page, "models")
    page.get_by_label("Shape of x").fill("1, 3")
    page.get_by_role("button", name="Time it").click()
    expect(page.get_by_role("alert")).to_contain_text("shapes.x has 2 axes")


def test_models_bundles_and_services_are_live(page: Page, watched: Server) -> None:
    page.goto(watched.url + "/#models")
    expect(page.locator("#connection")).to_have_text("Live")
    name = "<b>bold & #1"
    copy_digits(watched.models / name)
    page.get_by_role("link", name=name).click()
    expect(page.locator("#model h1")).to_have_text(name)
    expect(page.locator(".steps li").first).to_be_visible()

    page.get_by_role("link", name="System").click()
    rows = page.locator("#system li")
    expect(rows.filter(has_text="use_gpu is false")).to_contain_text("absent")
    jar = watched.deploy / "live.jar"
    jar.write_bytes(snake_bundle().read_bytes()[:999])
    expect(rows.filter(has_text="live.jar")).to_contain_text("not yet copied whole")
    photograph(page, "system")
    shutil.copy(snake_bundle(), jar)
    expect(rows.filter(has_text="from live.jar")).to_contain_text("active")
    jar.unlink()
    expect(rows.filter(has_text="live.jar")).to_have_count(0)


def test_the_token_is_asked_for_on_a_dark_telephone(page: Page, guarded: Server) -> None:
    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(color_scheme="dark")
    page.goto(guarded.url)
    page.get_by_label("Token").fill("wrong")
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_role("alert")).to_have_text("That is not the token.")
    page.get_by_label("Token").fill("open sesame")
    page.get_by_role("button", name="Continue").click()
    page.get_by_role("button", name="Try the sample").click()
    expect(page.locator("#read-summary")).to_contain_text("4 lines")
    photograph(page, "telephone")


def test_a_foreign_page_cannot_drive_it(page: Page, examples: Server, tmp_path: Path) -> None:
    unload = examples.url + "/v2/repository/models/digits/unload"
    form = f'<form method="post" action="{unload}"><button>Send</button></form>'
    (tmp_path / "index.html").write_text(f'<a href="{examples.url}">Oarlock</a>{form}')
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as foreign:
        threading.Thread(target=foreign.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{foreign.server_port}")
        page.evaluate("url => fetch(url, { method: 'POST', mode: 'no-cors' }).catch(() => {})", unload)
        with page.expect_response(unload) as posted:
            page.get_by_role("button").click()
        assert posted.value.status == 403
        assert examples.classify("digits").status == 200
        page.goto(f"http://127.0.0.1:{foreign.server_port}")
        page.get_by_role("link").click()
        expect(page.locator("#connection")).to_have_text("Live")
        foreign.shutdown()
