"""The code in the manual, so that tests run what readers copy."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


def code_in(page, heading, language="python"):
    section = (DOCS / page).read_text(encoding="utf-8").partition(f"\n## {heading}\n")[2]
    return re.search(rf"```{language}\n(.*?)```", section, re.DOTALL)[1]
