import os
import runpy
import shutil
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from baxter_poker.interfaces.table_state import Choice, NetRun, Prompt, SeatState, TableState
from baxter_poker.web.server import PageServer

PATIENCE_SECONDS = 60
DESKTOP, PHONE = (1366, 680), (390, 720)
CHROMIUM_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


@pytest.fixture
def answers():
    return []


@pytest.fixture
def server(answers):
    with PageServer(on_answer=answers.append) as server:
        yield server


@pytest.fixture
def facing_a_bet():
    """Prompt 7, on a limit flop: Baxter has bet 2 into 4."""
    choices = (Choice("fold"), Choice("call", 2, 2), Choice("raise", 4, 4))
    return TableState(
        hand=3,
        small_blind=1,
        big_blind=2,
        policy="ichen",
        street="flop",
        turn="person",
        pot=6,
        board=("Ts", "7h", "2c"),
        baxter=SeatState(stack=96, bet=2, last_action="bet 2"),
        person=SeatState(stack=98, has_button=True),
        log=("The flop is Ts 7h 2c.", "Baxter bets 2."),
        prompt=Prompt(7, "action", "2 to call", choices),
    )


@pytest.fixture
def no_limit(facing_a_bet):
    prompt = facing_a_bet.prompt
    choices = (*prompt.choices[:2], Choice("raise", 4, 98))
    return replace(facing_a_bet, game="no-limit", prompt=replace(prompt, choices=choices))


@pytest.fixture
def counting_run():
    """A small net that started with three tokens, in place of its own nine, and then bet."""
    net = """
        # module: Scoring
        pl ranks (9)
        tr count [1,1] ranks -> score*2
        # module: Decision
        tr bet : {Six is <b>enough</b>.} [0,0] score*6 -> bets
    """
    return NetRun(net, ("ranks",), (3,), ("count", "count", "count", "bet"))


@pytest.fixture(scope="session")
def browser():
    webdriver = pytest.importorskip("selenium.webdriver", reason="the browser tests need selenium")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    chromedriver = shutil.which("chromedriver")
    if not (chromium and chromedriver):
        pytest.skip("the browser tests need chromium and chromedriver on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    for flag in (*CHROMIUM_FLAGS, *(["--no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(chromedriver)) as driver:
        yield driver


class Page:
    """The page as a person meets it: by what is visible, and by waiting for it."""

    in_front = None

    def __init__(self, driver, window, size=DESKTOP):
        self._driver, self._window, self.size = driver, window, size
        self.planted = []

    @property
    def driver(self):
        if Page.in_front != self._window:
            Page.in_front = self._window
            self._driver.switch_to.window(self._window)
        return self._driver

    def open(self, url, *size):
        width, height = size or self.size
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.driver.get(url)
        self.until(lambda: self.text("#headline") != "Connecting…")

    def plant(self, script):
        """It runs first in each document that this test opens."""
        command = "Page.addScriptToEvaluateOnNewDocument"
        self.planted.append(self.driver.execute_cdp_cmd(command, {"source": script}))

    def until(self, condition, seconds=PATIENCE_SECONDS):
        from selenium.common import StaleElementReferenceException, TimeoutException
        from selenium.webdriver.support.wait import WebDriverWait

        wait = WebDriverWait(self.driver, seconds, 0.1, [StaleElementReferenceException])
        try:
            return wait.until(lambda _: condition())
        except TimeoutException:
            pytest.fail(f"the page never showed that. It reads:\n{self.text('main')}")

    def says(self, selector, words):
        self.until(lambda: words in self.text(selector))

    def visible(self, selector, value="node"):
        script = f"""return [...document.querySelectorAll(arguments[0])]
            .filter((node) => node.checkVisibility()).map((node) => {value})"""
        return self.driver.execute_script(script, selector)

    def text(self, selector):
        return " ".join(self.visible(selector, "node.innerText"))

    def cards(self, selector):
        return self.visible(f"{selector} [data-card]", "node.dataset.card")

    @property
    def choices(self):
        return self.visible("#choices button:enabled", "node.dataset.choice")

    def find(self, selector):
        return self.until(lambda: self.visible(selector))[0]

    def choose(self, name):
        self.find(f"[data-choice={name}]:enabled").click()

    def submit(self, form, **fields):
        for name, value in fields.items():
            field = self.find(f"#{form} [name={name}]")
            if field.tag_name == "input":
                field.clear()
            field.send_keys(str(value))
        self.find(f"#{form} button:enabled").click()

    def is_in_plain_view(self, selector):
        """Every corner of each is in the window, with nothing over it."""
        corners = """((box) => [box.left + 4, box.right - 4].flatMap((x) =>
            [box.top + 4, box.bottom - 4].map((y) => node.contains(document.elementFromPoint(x, y)))
        ))(node.getBoundingClientRect())"""
        found = self.visible(selector, corners)
        return bool(found) and all(map(all, found))

    def press(self, keys):
        self.driver.switch_to.active_element.send_keys(keys)


@contextmanager
def visit(browser, window, size=DESKTOP):
    page = Page(browser, window, size)
    yield page
    for script in page.planted:
        page.driver.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", script)
    page.driver.get("about:blank")
    # Requests fail whenever a test stops its server; nothing else may go wrong.
    faults = [entry["message"] for entry in browser.get_log("browser")]
    assert [fault for fault in faults if "net::ERR_" not in fault and " 409 " not in fault] == []


@pytest.fixture(scope="session")
def windows(browser):
    first = browser.current_window_handle
    browser.switch_to.new_window("window")
    return first, browser.current_window_handle


@pytest.fixture
def page(browser, windows):
    with visit(browser, windows[0]) as page:
        yield page


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def person(request, page):
    page.size = request.param
    return page


@pytest.fixture
def operator(browser, windows, person):
    """A second window, of the size of the first."""
    with visit(browser, windows[1], person.size) as other:
        yield other


@pytest.fixture
def live_game(table, tmp_path, monkeypatch):
    """Starts a `LiveGame`, and ends it with the test."""
    module = runpy.run_path(str(Path(__file__).with_name("live_game.py")))
    monkeypatch.setattr("baxter_poker.wiring.arm.Skills", module["PaperSkills"])
    monkeypatch.setattr("os.fsync", lambda _: None)
    with ExitStack() as stack:
        yield lambda *deals, **how: stack.enter_context(
            module["LiveGame"](table, tmp_path, deals, **how)
        )
