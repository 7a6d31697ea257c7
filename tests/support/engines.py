"""Firefox and WebKit as Debian ships them, over WebDriver. Nothing is downloaded."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.browser import UNGUARDED
from tests.support.server import PATIENCE

_OWN_TOOLS = Path(__file__).parents[2] / ".tools/geckodriver/bin"
_REDRAWN = (
    StaleElementReferenceException,
    ElementClickInterceptedException,
    ElementNotInteractableException,
)
# The open sheet's, if there is one, since the rest of the page is then out of reach.
_FIND = """const [selector, text] = arguments;
    const within = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
    const words = (one) => [one, ...(one.labels ?? [])].map((each) => each.textContent).join(" ");
    const found = [...within.querySelectorAll(selector)].filter((one) => words(one).includes(text));
    const one = found.find((each) => each.textContent.trim() === text) ?? found[0];
    one?.scrollIntoView({block: "center"});
    return one && !one.disabled ? one : null;"""
_WATCH = """window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));"""


class Window:
    """What a player does in a browser that Playwright cannot drive."""

    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script

    def open(self, address):
        self.driver.get(address)
        self.run(_WATCH + UNGUARDED)

    def until(self, check, what):
        waiting = WebDriverWait(self.driver, PATIENCE, 0.1, _REDRAWN)
        try:
            return waiting.until(lambda _: check())
        except Exception as error:
            error.add_note(f"Waited for {what!r} on: {self.text()}")
            raise

    def text(self):
        return self.run("return document.body.innerText")

    def sees(self, *texts):
        for text in texts:
            self.until(lambda text=text: text.lower() in self.text().lower(), text)

    def tap(self, text, selector="button:not(.dare), a"):
        def tapped():
            if found := self.run(_FIND, selector, text):
                found.click()
            return found

        self.until(tapped, text)

    def type(self, label, text):
        field = self.until(lambda: self.run(_FIND, "input, textarea", label), label)
        field.clear()
        field.send_keys(text)

    def require_no_error(self):
        assert self.run("return errors") == []
        assert self.run("return document.documentElement.scrollWidth <= innerWidth")


@contextmanager
def firefox(home):
    program = _tool("firefox-esr", "firefox")
    geckodriver = _tool("geckodriver")
    with ExitStack() as closing:
        options = webdriver.FirefoxOptions()
        options.binary_location = program
        options.add_argument("-headless")
        # Firefox calls its makers as it starts. All but loopback goes to a port that refuses.
        nowhere = closing.enter_context(socket.socket())
        nowhere.bind(("127.0.0.1", 0))
        for scheme in ("http", "ssl"):
            options.set_preference(f"network.proxy.{scheme}", "127.0.0.1")
            options.set_preference(f"network.proxy.{scheme}_port", nowhere.getsockname()[1])
        for name, value in {
            "network.proxy.type": 1,
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.dns.forceResolve": "127.0.0.1",
            "network.trr.mode": 5,
            "dom.push.connection.enabled": False,
            "intl.accept_languages": "en-GB",
            "ui.prefersReducedMotion": 1,
            # One process for pages is enough, and starts in half the time.
            "fission.autostart": False,
            "dom.ipc.processCount": 1,
            "dom.ipc.processPrelaunch.enabled": False,
        }.items():
            options.set_preference(name, value)
        command = [geckodriver, "--host=127.0.0.1", "--websocket-port=0"]
        yield closing.enter_context(_driven(command, options, _environment(home)))


@contextmanager
def webkit(home):
    driver, xvfb = _tool("WebKitWebDriver"), _tool("Xvfb")
    screen = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x900x24"]
    with _running(screen, stdout=subprocess.PIPE, text=True) as display:
        environment = _environment(home) | {
            "DISPLAY": f":{display.stdout.readline().strip()}",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        options = webdriver.WebKitGTKOptions()
        with _driven([driver, "--host=127.0.0.1"], options, environment) as window:
            yield window


def _tool(*names):
    places = os.pathsep.join([*os.get_exec_path(), str(_OWN_TOOLS)])
    found = next(filter(None, (shutil.which(name, path=places) for name in names)), None)
    return found or pytest.skip(f"{names[0]} is not on PATH")


def _environment(home):
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", "LANGUAGE": "en_GB"}


@contextmanager
def _running(command, **popen):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **quiet | popen) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)  # with the browser that it started


@contextmanager
def _driven(command, options, environment):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    with _running([*command, f"--port={port}"], env=environment) as process:
        while not _listens(port):
            assert process.poll() is None, f"{command[0]} did not start"
            time.sleep(0.05)
        address = f"http://127.0.0.1:{port}"
        direct = ClientConfig(address, proxy=Proxy({"proxyType": ProxyType.DIRECT}))
        # Remote, since the classes for each browser may go and fetch a driver.
        with webdriver.Remote(address, options=options, client_config=direct) as driver:
            driver.set_window_size(500, 850)
            yield Window(driver)


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
