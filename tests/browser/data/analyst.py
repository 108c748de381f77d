"""What a person does in the Your data view, as steps for tests. Each waits for its result."""

import csv
import io

from browser.exploring import statistic, type_into


class Analyst:
    def __init__(self, page, settle):
        self.page, self.wait = page, lambda: settle(page)
        self.press("Your data")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.wait()

    def pick(self, name, role="radio", checked=True):
        self.page.get_by_role(role, name=name, exact=True).set_checked(checked)
        self.wait()

    def tick(self, *names, checked=True):
        for name in names:
            self.pick(name, "checkbox", checked)

    def choose(self, name, label):
        self.page.get_by_role("combobox", name=name, exact=True).select_option(label=label)
        self.wait()

    def type(self, name, text):
        type_into(self.page, name, text)
        self.wait()

    def load(self, content, name="data.csv", button="Choose a file"):
        """`content` is a path, text or bytes."""
        if isinstance(content, str):
            content = content.encode()
        if isinstance(content, bytes):
            content = {"name": name, "mimeType": "text/plain", "buffer": content}
        if not self.page.get_by_role("button", name=button).count():
            self.press("Other data")
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("button", name=button).click()
        chooser.value.set_files(content)
        self.wait()

    def download(self, name):
        with self.page.expect_download() as arrival:
            self.page.get_by_role("button", name=name, exact=True).click()
        return arrival.value

    def download_table(self, name):
        text = self.download(name).path().read_text(encoding="utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))

    def statistic(self, name):
        return statistic(self.page, name)

    def answers(self, section):
        values = self.page.get_by_role("region", name=section, exact=True).locator(".answer data")
        return [float(value.get_attribute("value")) for value in values.all()]

    @property
    def formula(self):
        return self.page.get_by_role("textbox", name="Formula").input_value()

    @property
    def coefficients(self):
        self.pick("Export")
        return [float(row["estimate"]) for row in self.download_table("Coefficients")]
