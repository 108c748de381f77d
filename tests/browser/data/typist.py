"""What a person does in the table, as steps for tests. Places count from 0, and headers are -1."""

from browser.data.analyst import Analyst

_ROWS = """(all) => all.map((row) =>
  [...row.querySelectorAll("[role=gridcell]")].map((cell) => cell.textContent))"""


class Typist(Analyst):
    def cell(self, row, column):
        return self.page.locator(f"[data-place='{row} {column}']")

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.wait()

    def write(self, text):
        """As fast as the browser takes keys."""
        for character in text:
            self.page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(character, character))
        self.wait()

    def menu(self, row, column, item):
        self.cell(row, column).click(button="right")
        self.page.get_by_role("menuitem", name=item, exact=True).click()
        self.wait()

    @property
    def rows(self):
        """Those that are drawn and not blank."""
        drawn = self.page.locator(".grid [role=row]").evaluate_all(_ROWS)
        return [cells for cells in drawn if any(cells)]

    @property
    def headers(self):
        return self.page.locator(".grid .column-name").all_text_contents()

    @property
    def usage(self):
        return self.page.locator(".table-usage").text_content()
