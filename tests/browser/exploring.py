"""What a person does in the Explore view, as steps for tests."""

from playwright.sync_api import TimeoutError as Missed


def statistic(page, name):
    return float(page.locator(f"[data-statistic={name}] data").first.get_attribute("value"))


def type_into(page, label, text):
    box = page.get_by_role("textbox", name=label, exact=True)
    box.fill(text)
    box.blur()


def unfold(page, title):
    page.get_by_role("button", name=title, exact=True).click()


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=5)
    page.mouse.up()


def point_pixel(page, *keys):
    """The place on screen of the point that keys choose: Home the leftmost, End the rightmost."""
    plot = page.get_by_role("application", name="Points and fit")
    for key in keys:
        plot.press(key)
    place = middle_of(page.locator(".stage .plot-ring"))
    plot.press("Escape")
    return place


def middle_of(element):
    box = element.bounding_box()
    if box is None:
        raise Missed("It was drawn anew between being found and being measured.")
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
