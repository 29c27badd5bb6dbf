"""A real MediaWiki, on SQLite and PHP's own server."""

import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest
import requests

from yunhan.engine.search.mediawiki import plain

MEDIAWIKI = Path("/usr/share/mediawiki")
PAGES = {
    "家乡": "'''家乡'''是一个人[[出生]]的地方。",
    "西伯利亚雪橇犬": "{{Infobox|名={{lang|ru|x}}}}\n[[File:a.jpg|thumb|一只[[猫]]。]]\n"
    "'''西伯利亚雪橇犬'''<ref>某书。</ref>是原产[[俄罗斯]]的[[家犬|狗]]。\n== 毛色 ==\n多为灰色。",
    "哈士奇": "#REDIRECT [[西伯利亚雪橇犬]]",
    "犬毛": "#REDIRECT [[西伯利亚雪橇犬#毛色]]",
    "馬鈴薯": "'''馬鈴薯'''是茄科的植物。",
    "饮食": "人人都要吃饭。番茄又称[[西红柿]]。",
    "C": "C是通用的编程语言。",
}

pytestmark = pytest.mark.skipif(
    os.environ.get("CI") != "true" and not (shutil.which("php") and MEDIAWIKI.is_dir()),
    reason="needs Debian's mediawiki, php-cli and php-sqlite3",
)


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wiki")
    settings, log = folder / "LocalSettings.php", folder / "server.log"
    environment = os.environ | {"MW_CONFIG_FILE": str(settings)}

    def maintain(script, *arguments, stdin=""):
        command = ["php", MEDIAWIKI / "maintenance" / script, *arguments]
        run = subprocess.run(
            command, input=stdin, env=environment, capture_output=True, encoding="utf-8"
        )
        assert run.returncode == 0, run.stdout + run.stderr

    maintain(
        "install.php",
        *("--dbtype=sqlite", f"--dbpath={folder}", f"--confpath={folder}", "--lang=zh"),
        *("--server=http://127.0.0.1", "--scriptpath=", "--pass=only-for-this-test"),
        *("测试", "Admin"),
    )
    with settings.open("a") as file:
        file.write("$wgPingback = false; $wgUseInstantCommons = false; $wgJobRunRate = 0;\n")
    for title, text in PAGES.items():
        maintain("edit.php", title, stdin=text)
    with log.open("w") as output:
        serve = ["php", "-S", "127.0.0.1:0", "-t", MEDIAWIKI]
        with subprocess.Popen(serve, env=environment, stdout=output, stderr=output) as php:
            try:
                while not (started := re.search(r"http://127.0.0.1:\d+", log.read_text())):
                    assert php.poll() is None, log.read_text()
                    time.sleep(0.02)
                yield f"{started[0]}/api.php"
            finally:
                php.terminate()


def test_hometown_and_birth_occur_together(wiki, search):
    found = search(wiki).cooccurrences([("家乡", "出生"), ("家乡", "番茄")])
    assert found["家乡", "番茄"] is None
    assert found["家乡", "出生"].snippet == "家乡是一个人出生的地方。"
    assert "是一个人" in requests.get(found["家乡", "出生"].address, timeout=60).text


@pytest.mark.parametrize(
    ("pair", "found"),
    [
        (("哈士奇", "西伯利亚雪橇犬"), [("synonym", "redirect", "哈士奇 → 西伯利亚雪橇犬")]),
        (("哈士奇", "狗"), [("hypernym", "definition", "西伯利亚雪橇犬是原产俄罗斯的狗。")]),
        (("植物", "马铃薯"), [("hyponym", "definition", "馬鈴薯是茄科的植物。")]),
        (("西红柿", "番茄"), [("synonym", "pattern", "番茄又称西红柿。")]),
        (("犬毛", "西伯利亚雪橇犬"), []),
        (("哈士奇", "俄罗斯"), []),
        (("C#", "语言"), []),
        (("天气|馬鈴薯", "植物"), []),
        (('"番茄', "-(西红柿"), []),
    ],
)
def test_redirects_definitions_and_patterns(wiki, search, pair, found):
    findings = search(wiki).relations([pair])[pair]
    assert [(f.kinship, f.rule, f.citation.snippet) for f in findings] == found


@pytest.mark.parametrize("operator", ["-天气", "家*", "OR"])
def test_an_operator_does_not_widen_a_search(wiki, search, operator):
    titles = [page.title for page in search(wiki).source.search(["番茄", operator, "吃饭"])]
    assert titles == []


def test_a_wiki_without_its_api_path_names_the_repair(wiki, search):
    pair = ("家乡", "出生")
    assert "api.php" in search(wiki.removesuffix("api.php")).cooccurrences([pair])[pair].reason


def test_language_variants_and_comments_are_unwrapped():
    assert plain("-{zh-cn:激光;zh-tw:雷射}-<!-- 注 -->是-{光}-<ref name=a/>。") == "激光是光。"
