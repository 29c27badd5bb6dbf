"""The workbench, in a real browser."""

import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from yunhan.service import application

MARKUP = "<img src=x onerror=alert(1)>"
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("the browser tests need `chromium` on PATH")
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        with playwright.chromium.launch(executable_path=path, args=flags) as browser:
            yield browser


@pytest.fixture
def visit(browser, serve):
    """Opens a page of a new server. A script's error or a breach of the policy fails the test."""
    faults = []
    with browser.new_context(locale="en-US") as context:
        context.set_default_timeout(60_000)

        def heard(message):
            if message.type == "error" and "status of 4" not in message.text:
                faults.append(message.text)

        def start(name, *engine, **access):
            address = str(serve(*engine, **access).base_url)
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
            page.on("console", heard)
            page.goto(f"{address}/#{name}")
            return page

        yield start
    assert not faults


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def send(page, **fields):
    for name, value in fields.items():
        page.fill(f"[name={name}]", value)
    page.keyboard.press("Control+Enter")


def test_a_fact_puts_a_verdict_right_and_undo_takes_it_back(visit):
    page = visit("judge")
    verdict = page.locator("figcaption")
    press(page, "A missing fact")
    expect(verdict).to_contain_text("Estimate, not proved")
    press(page, "Add this fact")
    expect(verdict).to_have_text("Entailment✓ Proved")
    page.click(".line.implied text")
    expect(page.locator(".path")).to_contain_text("curated", use_inner_text=True)
    press(page, "Undo")
    expect(verdict).to_contain_text("Estimate, not proved")

    send(page, text="他养了一条狗。", hypothesis="他养了一只动物。")
    page.click("summary >> text=动物")
    page.locator(".path").get_by_role("button", name="Suppress").first.click()
    expect(page.locator("#toast")).to_contain_text("Removed")

    send(page, text=f"他写了{MARKUP}。", hypothesis=f"他写了{MARKUP}。")
    expect(page.locator("svg")).to_contain_text("onerror")
    expect(page.locator("main img")).to_have_count(0)
    send(page, text=" ")
    expect(page.get_by_role("alert")).to_contain_text("the text is empty")


def test_choosing_a_claim_highlights_its_evidence(visit):
    page = visit("check")
    send(
        page, source=f"😀{MARKUP}😀。房价上升了。他买了一本小说。", answer="他买了书。房价下降了。"
    )
    evidence = page.locator(".source-text mark")
    expect(evidence).to_have_text("他买了一本小说。")
    page.click("mark.contradicted[role]")
    expect(evidence).to_have_text("房价上升了。")
    expect(page.locator(".source-text")).to_contain_text(MARKUP)


def test_walking_filtering_and_paths(visit, own_engine):
    own_engine.kb.add("柯尔鸭", "hypernym", "鸭子")
    own_engine.kb.add("柯尔鸭", "synonym", "<b>鸭</b>")
    page = visit("explore")
    canvas = page.locator(".canvas")
    send(page, first="柯尔鸭")
    expect(canvas).to_have_attribute("data-nodes", "3")
    expect(page.locator("aside")).to_contain_text("<b>鸭</b>")
    page.uncheck("label:has-text('synonym') input")
    expect(canvas).to_have_attribute("data-nodes", "2")
    press(page, "鸭子")
    expect(page.locator("aside h2")).to_have_text("鸭子")
    expect(canvas).not_to_have_attribute("data-nodes", "2")
    send(page, first="柯尔鸭", second="动物")
    expect(page.locator("aside h2")).to_have_text("柯尔鸭 → 动物: hypernym")
    send(page, first="没有这个词", second="")
    expect(page.locator(".empty")).to_have_text("The graph does not have 没有这个词.")


def test_reviewing_suggestions_by_keyboard(visit, own_engine, tmp_path):
    (path := tmp_path / "句对.csv").write_text(
        "text,hypothesis,label\n小李养了一只柯尔鸭。,小李养了一只鸭子。,entailment\n"
        "他买了一盆龟背竹。,他买了一盆绿植。,entailment\n"
        f"他买了一本小说。{MARKUP},他买了一本小说。,contradiction\n",
        "utf-8",
    )
    page = visit("curate")
    expect(page.get_by_text("No edits yet.")).to_be_visible()
    page.set_input_files("[type=file]", path)
    expect(page.locator("tbody")).to_contain_text(MARKUP)
    first = page.locator(".suggestions b").first.inner_text()
    expect(page.locator(".suggestions")).to_be_focused()
    page.keyboard.type("ynp")
    expect(page.locator(".flips")).to_contain_text(f"With {first}: 1 better, 0 worse")
    assert own_engine.kb.log() == []
    page.keyboard.type("s")
    expect(page.locator(".suggestions li")).to_have_class(["rejected"])
    assert len(own_engine.kb.log()) == 1
    press(page, "Undo")
    expect(page.get_by_text("Undone by 2")).to_be_visible()
    expect(page.locator(".suggestions li")).to_have_count(2)


def test_the_cypher_box_shows_a_table_or_a_graph(graph_server, visit):
    page = visit("explore", graph_server)
    page.get_by_label("Cookbook").select_option(label="Hyponyms, to three levels")
    expect(page.locator("td")).to_have_text("哈士奇")
    send(page, query="MATCH (w:Word) RETURN w")
    expect(page.locator("td")).to_have_count(2)
    press(page, "Graph")
    expect(page.locator(".cypher .canvas")).to_have_attribute("data-nodes", "2")


def test_a_token_chinese_and_read_only_on_a_phone(visit):
    page = visit("judge", token="a-secret-of-some-length", read_only=True)
    page.set_viewport_size({"width": 360, "height": 700})
    send(page, token="wrong")
    expect(page.get_by_role("alert")).to_have_text("That is not the token.")
    send(page, token="a-secret-of-some-length")
    press(page, "A missing fact")
    press(page, "中文")
    expect(page.locator("figcaption")).to_contain_text("估计，未经证明")
    expect(page.locator(".offer")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_every_phrase_has_its_chinese():
    folder = Path(application.__file__).with_name("static")
    scripts = "".join(path.read_text("utf-8") for path in folder.glob("*.js"))
    translated = re.findall(r'^  "(.+)":', (folder / "chinese.js").read_text("utf-8"), re.MULTILINE)
    assert set(re.findall(r'\bt\("([^"]+)"', scripts)) == set(translated)
