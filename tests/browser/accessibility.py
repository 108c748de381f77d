"""What axe-core finds wrong with a page."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
WCAG = ("wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa")


def violations(page, standards=(*WCAG, "best-practice")):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("runOnly => axe.run({runOnly, iframes: false})", list(standards))
    return [(rule["id"], node["html"]) for rule in found["violations"] for node in rule["nodes"]]
