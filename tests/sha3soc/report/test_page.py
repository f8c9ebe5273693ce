"""The page in Debian's Chromium. No test may leave a console message or a request behind."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from sha3soc.common.catalogue import CORES
from sha3soc.measure import gather
from sha3soc.results.quoted import KAPS
from sha3soc.results.records import Results

from ...firmware.test_log import log
from .. import made_up
from . import browser

LABEL = "<img src=x onerror=console.error(1)>'\"&amp;<!--{{7*7}}.log"
PATIENCE = 60
WIDEST_PLOT = """return Math.max(
    ...[...document.querySelectorAll("figure svg")].map(svg => svg.getAttribute("width")))"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("report")


@pytest.fixture(scope="module")
def driver(home):
    with browser.chromium(home) as running:
        yield running


class Page:
    def __init__(self, driver, path):
        self.driver, self.url = driver, path.as_uri()
        driver.get_log("performance")  # Drops what the browser's own first page did.
        browser.resize(driver, 1280)
        driver.get(self.url)
        self.until(lambda: len(self.all("figure svg")) == len(self.all("figure")))

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.driver.execute_script(script, selector)

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def until(self, condition):
        WebDriverWait(self.driver, PATIENCE, poll_frequency=0.1).until(lambda _: condition())

    def winners(self):
        cells = self.texts("[data-run]:not([hidden]) .winners tbody tr > :nth-child(-n+4)")
        return {cells[at]: cells[at + 1 : at + 4] for at in range(0, len(cells), 4)}

    def check_quiet(self):
        events = (json.loads(e["message"])["message"] for e in self.driver.get_log("performance"))
        asked = {
            event["params"]["request"]["url"]
            for event in events
            if event["method"] == "Network.requestWillBeSent"
        }
        assert {url for url in asked if not url.startswith(("data:", "blob:"))} == {self.url}
        assert self.driver.get_log("browser") == []


@pytest.fixture
def open_page(sha3soc, home, driver):
    def write_and_open(found, *arguments):
        given = made_up.write(found, home / "given.json")
        result = sha3soc("report", "--results", given, *arguments, cwd=home)
        assert (result.returncode, result.stdout) == (0, "report.html\n"), result.stderr
        return Page(driver, home / "report.html")

    return write_and_open


def expected_winners(host, size):
    winners = {}
    for algorithm in gather.hashes():
        cycles = {e: made_up.cpu_cycles(algorithm, e, host, size) for e in algorithm.profiles}
        best = min(cycles, key=cycles.get)
        gain = made_up.cpu_cycles(algorithm, "sw", host, size) / cycles[best]
        margin = pytest.approx(max(gain, 1 / gain), rel=0.006)
        core = [f"{best} core", margin, f"{made_up.luts(algorithm.core(best)):,}"]
        winners[algorithm.name] = core if gain > 1 else ["software", margin, "none"]
    return winners


def check_winners(page, host, size):
    shown, expected = page.winners(), expected_winners(host, size)
    assert shown.keys() == expected.keys()
    for name, (winner, margin, luts) in shown.items():
        assert [winner, float(margin.removesuffix("\N{MULTIPLICATION SIGN}")), luts] == expected[
            name
        ]


def test_a_reader_uses_every_control(open_page, home):
    page = open_page(made_up.with_vivado())
    check_winners(page, "bare-metal", 1 << 20)

    # By keyboard alone, from the top of the page.
    page.press(*[Keys.TAB] * (len(page.all("header a")) + 1), Keys.LEFT)
    check_winners(page, "bare-metal", 4096)
    page.press(Keys.LEFT, Keys.LEFT, Keys.LEFT, Keys.TAB, Keys.DOWN, Keys.DOWN)
    check_winners(page, "linux", 64)
    assert "software" in {winner for winner, _, _ in page.winners().values()}

    assert page.texts("#work h3") == [
        "Post-quantum operations on bare metal",
        "Short messages on bare metal",
    ]

    page.press(*[Keys.TAB] * 4, Keys.RIGHT)  # Past the winners and those two tables.
    page.until(lambda: any("cycles at 100 MHz" in text for text in page.texts("#area svg text")))
    page.press(Keys.TAB, Keys.ENTER)
    saved = home / "Downloads" / "sha3soc-area-one-clock.svg"
    page.until(lambda: saved.exists() and saved.stat().st_size)
    labels = (element.get("aria-label", "") for element in ElementTree.parse(saved).iter())
    points = {tuple(label.split("; ")[:3]) for label in labels if label.endswith(" Mbit/s")}
    assert len(points) == len(CORES) + len(KAPS) + 1
    assert [name for name, design, _ in points if "Vivado" in design] == ["keccak-256"]
    assert ("jh-256", "Fast core", f"{made_up.luts(CORES['jh_fast'])} LUTs") in points

    Select(page.all("#timed")[0]).select_by_visible_text("jh-256")
    page.until(lambda: "jh-256: speed-up over software" in page.texts("#speed-up svg text"))
    assert len(page.texts("#speed-up .role-legend-label")) == 2 * 3
    Select(page.all("#traced")[0]).select_by_visible_text("skein-256")
    page.until(lambda: "skein-256: where the cycles go" in page.texts("#cycles svg text"))
    assert page.texts("#cycles div:not([hidden]) > details > summary") == [
        "CPU cycles of one skein-256"
    ]

    browser.resize(page.driver, 360)
    page.until(lambda: page.driver.execute_script(WIDEST_PLOT) < 420)
    assert page.driver.execute_script("return document.documentElement.scrollWidth") <= 360
    page.check_quiet()


def test_a_partial_page_says_what_is_missing_and_keeps_a_label_as_text(open_page, home):
    (home / LABEL).write_text(log())
    timings = tuple(t for t in made_up.results().timings if t.algorithm == "sha3-256")
    page = open_page(replace(Results(), timings=timings), "--from", LABEL)

    assert {"sha3soc report --all", "make java-bench"} <= set(page.texts("#missing code"))
    assert page.texts("#real h3") == [f"{LABEL} beside the model"]
    assert f"bare metal, from {LABEL} (measured)" in page.texts("#answer option")
    assert any(LABEL in text for text in page.texts("#speed-up .role-legend-label"))
    assert page.all("img") == []
    page.check_quiet()
