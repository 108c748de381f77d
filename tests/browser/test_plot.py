"""The renderer on its own, given figures straight from Python."""

import base64
import struct
import subprocess
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from squarely.app import wire
from squarely.figures.axes import axis, category_axis
from squarely.figures.figure import Axis, Figure, Figure3D, Handles, Labels, Line, Points3D, Surface
from squarely.figures.scatter import scatter

ROOT = Path(__file__).parents[2]
TEN = (Axis("x", (0, 10)), Axis("y", (0, 10)))
EDITS = ("onAdd", "onMove", "onDelete")
MARKUP = "</text><script>alert(1)</script><img src=x onerror=alert(1)>\x01"


def array(*values):
    return np.array(values, dtype=float)


def three_points(*more, title="Three"):
    marks = scatter(array(8, 2, 5), array(7, 3, 5), TEN, rows=np.array([4, 7, 9]))
    return Figure(title, "Three points on a rising line.", *TEN, (*marks, *more))


@pytest.fixture(scope="module")
def bundled(dist, tmp_path_factory):
    script = tmp_path_factory.mktemp("stage") / "stage.js"
    options = ["--bundle", "--jsx=automatic", "--jsx-import-source=preact", f"--outfile={script}"]
    command = ["npx", "esbuild", "tests/browser/plot_stage.ts", "--log-level=error", *options]
    subprocess.run(command, cwd=ROOT, check=True)
    return script


@pytest.fixture
def stage(new_page, bundled):
    def show(*figures, actions=(), **options):
        page = new_page(**options)
        page.set_content('<meta name=viewport content="width=device-width"><main></main>')
        page.add_style_tag(content="main { max-width: 700px; height: 4000px }")
        page.add_style_tag(path=bundled.with_suffix(".css"))
        page.add_script_tag(path=bundled)
        text, buffer = wire.write({"figures": figures})
        page.evaluate("(all) => show(...all)", [text, base64.b64encode(buffer).decode(), actions])
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        return page

    return show


def place(page, x, y):
    box = page.locator(".plot-paper").first.bounding_box()
    return box["x"] + box["width"] * x / 10, box["y"] + box["height"] * (1 - y / 10)


def calls(page):
    return page.evaluate("calls.splice(0)")


def near(value):
    return pytest.approx(value, abs=0.05)


def swipe(page, start, end):
    touch = page.context.new_cdp_session(page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 8]):
        x, y = (a + (b - a) * step / 8 for a, b in zip(start, end, strict=True))
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize(
    ("across", "texts"),
    [
        (axis("x", array(2000, 2020)), ["2000", "2020", "x"]),
        (axis("x", array(1e-15, 5e-15)), ["1.0", "5.0", "x (×10⁻¹⁵)"]),
        (axis("x", array(1.7e12, 1.7e12 + 5000)), ["0", "5,000", "x − 1700000000000"]),
        (axis("x", array(-1e308, 1e308)), ["−100", "100", "x (×10³⁰⁶)"]),
        (axis("x", array(1, 3), kind="whole"), ["1", "2", "3"]),
        (axis("x", array(0.01, 1e6), kind="log"), ["0.01", "1", "10⁶"]),
        (axis("x", array(0, 6e8), kind="date"), ["1970", "1980", "x"]),
        (axis("x", array(0, 5e5), kind="date"), ["2 Jan", "x (1970)"]),
        (axis("x", array(3600, 9000), kind="time"), ["01:00", "02:30"]),
        (category_axis("x", ["low", "high"]), ["low", "high"]),
    ],
)
def test_ticks_read_well(stage, across, texts):
    page = stage(Figure("Ticks", "", across, category_axis("", []), ()))
    assert set(texts) <= set(page.locator("text").all_text_contents())


def test_hovering_marks_the_row_in_every_plot(stage):
    page = stage(three_points(), three_points())
    page.mouse.move(*place(page, 2, 3))
    expect(page.locator(".plot-tooltip")).to_have_text("Row 7x 2y 3")
    expect(page.locator(".plot-ring[data-row='7']")).to_have_count(2)
    page.mouse.move(*place(page, 2, 9))
    expect(page.locator(".plot-ring")).to_have_count(0)


def test_a_density_is_a_few_nodes_and_can_be_hovered(stage):
    x = np.append(np.linspace(0, 10, 200_000), 2)
    y = np.append(x[:-1], 8)
    figures = [Figure("Dense", "", *TEN, scatter(*pair, TEN)) for pair in ((x, y), (y, x))]
    page = stage(*figures)
    assert page.locator("path").count() < 50
    page.mouse.move(*place(page, 2, 8))
    expect(page.locator(".plot-tooltip strong")).to_have_text("Row 200001")
    expect(page.locator(".plot-ring")).to_have_count(2)
    page.mouse.move(*place(page, 5, 5))
    expect(page.locator(".plot-tooltip strong")).to_contain_text("more")


def test_the_mouse_adds_drags_and_deletes(stage):
    page = stage(three_points(), actions=EDITS)
    page.mouse.move(*place(page, 5, 5))
    page.mouse.down()
    page.mouse.move(*place(page, 6, 8), steps=3)
    page.mouse.up()
    *during, last = calls(page)
    assert [call[-1] for call in during] == [False] * 3
    assert last == ["onMove", 9, near(6), near(8), True]
    page.mouse.dblclick(*place(page, 2, 3))
    page.mouse.click(*place(page, 8, 2))
    assert calls(page) == [["onDelete", 7], ["onAdd", near(8), near(2)]]


def test_the_keyboard_does_the_same(stage):
    page = stage(three_points(), actions=EDITS)
    for key in ["Tab", "ArrowRight", "ArrowRight", "Shift+ArrowUp", "Delete", "Enter"]:
        page.keyboard.press(key)
    move, *rest = calls(page)
    assert move[:3] == ["onMove", 9, near(5)]
    assert 5 < move[3] < 5.5
    assert rest == [["onDelete", 9], ["onAdd", near(5), near(5)]]
    expect(page.get_by_role("application")).to_have_accessible_description(
        "Three points on a rising line. ← → choose a point · Shift + arrows move it"
        " · Delete removes it · Enter adds one"
    )


def test_a_finger_drags_points_and_scrolls_elsewhere(stage):
    page = stage(three_points(), actions=EDITS, has_touch=True, is_mobile=True)
    swipe(page, place(page, 5, 5), place(page, 5, 9))
    assert calls(page)[-1] == ["onMove", 9, near(5), near(9), True]
    page.touchscreen.tap(*place(page, 2, 3))
    page.get_by_role("button", name="Delete point").tap()
    page.touchscreen.tap(*place(page, 8, 2))
    assert calls(page) == [["onDelete", 7], ["onAdd", near(8), near(2)]]
    assert page.evaluate("scrollY") == 0
    swipe(page, place(page, 9, 1), place(page, 9, 6))
    page.wait_for_function("scrollY > 50")
    assert calls(page) == []


def test_a_row_is_picked_by_click_or_key(stage):
    page = stage(three_points(), actions=["onPick"])
    page.mouse.click(*place(page, 8, 7))
    for key in ["Home", "Enter"]:
        page.keyboard.press(key)
    assert calls(page) == [["onPick", 4], ["onPick", 7]]


def test_a_scaled_plot_still_finds_its_points(stage):
    page = stage(three_points(), actions=["onPick"])
    page.add_style_tag(content="main { scale: 0.6; transform-origin: top }")
    page.mouse.click(*place(page, 8, 7))
    assert calls(page) == [["onPick", 4]]


def test_handles_move_by_drag_and_key(stage):
    handles = Handles(array(1, 9), array(8, 2), ("Left end", "Right end"), role="guess")
    page = stage(three_points(handles), actions=["onHandle", "onAdd"])
    page.mouse.move(*place(page, 9, 2))
    page.mouse.down()
    page.mouse.move(*place(page, 7, 4))
    page.mouse.up()
    assert calls(page) == [["onHandle", 1, near(7), near(4), done] for done in (False, True)]
    page.get_by_role("button", name="Left end").press("ArrowDown")
    ((_, index, x, y, _),) = calls(page)
    assert (index, x) == (0, near(1))
    assert 7.5 < y < 8


def test_a_solid_turns_by_drag_and_key(stage):
    x, y, z = array(0, 10, 0, 10), array(0, 0, 10, 10), array(1, 4, 4, 7)
    marks = (Surface(x, y, z, 2, role="fit"), Points3D(x, y, z, role="data"))
    page = stage(Figure3D("Plane", "", *TEN, TEN[1], marks))
    surface = page.locator(".plot-surface")
    first = surface.get_attribute("d")
    page.get_by_role("application").press("ArrowRight")
    expect(surface).not_to_have_attribute("d", first)
    page.keyboard.press("ArrowLeft")
    expect(surface).to_have_attribute("d", first)
    page.mouse.move(*place(page, 5, 5))
    page.mouse.down()
    page.mouse.move(*place(page, 7, 4))
    expect(surface).not_to_have_attribute("d", first)


def test_a_wild_curve_breaks_and_stays_finite(stage):
    curve = Line(np.arange(6.0), array(1, 1e308, np.nan, -np.inf, 2, 3), role="truth")
    path = stage(three_points(curve)).locator(".plot-truth path").last.get_attribute("d")
    assert path.count("M") == 2
    numbers = path.replace("M", " ").replace("L", " ").split()
    assert max(abs(float(number)) for number in numbers) <= 5000


def test_a_curve_keeps_its_corners_and_no_more(stage):
    x = np.linspace(0, 4, 401)
    curve = Line(x, np.abs(np.abs(x - 2) - 1) + 1, role="truth")
    path = stage(three_points(curve)).locator(".plot-truth path").last.get_attribute("d")
    across = np.array(path.replace("M", " ").replace("L", " ").split(), dtype=float)[::2]
    assert across == pytest.approx(np.linspace(across[0], across[-1], 5), abs=0.2)


def test_labels_of_neighbouring_points_keep_apart(stage):
    labels = Labels(array(5, 5.05), array(9, 9), ("first", "second"), role="guide")
    page = stage(three_points(labels))
    first, second = (page.get_by_text(text).bounding_box() for text in labels.texts)
    assert second["x"] + second["width"] < first["x"]


def test_stacked_plots_line_up(stage):
    wide = Figure("Wide", "", TEN[0], axis("y", array(-9e5, 9e5)), ())
    upper, lower = (
        paper.bounding_box() for paper in stage(three_points(), wide).locator(".plot-paper").all()
    )
    assert (upper["x"], upper["width"]) == (lower["x"], lower["width"])


def test_exports_stand_alone_and_keep_markup_as_text(stage):
    label = Labels(array(1), array(1), (MARKUP,), role="flagged", label=MARKUP)
    figure = replace(three_points(label, title=MARKUP), key="effect:dose/../mg")
    page = stage(figure, color_scheme="dark")
    assert page.locator("main img, main script").count() == 0
    page.get_by_role("button", name="Download the plot").click()
    saved = {}
    for kind in ("SVG", "PNG"):
        with page.expect_download() as download:
            page.get_by_role("button", name=kind, exact=True).click()
        assert download.value.suggested_filename == f"effect-dose-mg.{kind.lower()}"
        saved[kind] = download.value.path().read_bytes()
    picture = ElementTree.fromstring(saved["SVG"])
    assert picture.findtext("{*}title") == MARKUP.replace("\x01", " ")
    assert picture.findtext("{*}desc") == "Three points on a rising line."
    assert picture.find(".//{*}script") is None
    assert b"light-dark" not in saved["SVG"]
    assert struct.unpack(">4s12xII", saved["PNG"][:24]) == (b"\x89PNG", 1890, 1181)
