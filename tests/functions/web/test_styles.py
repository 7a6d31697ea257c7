import re

from dealt_web import files


def claimed_classes(area):
    """Those that a rule of the area's styles names alone, and so styles on every screen."""
    css = "".join(path.read_text("utf-8") for path in (files.STATIC / area).glob("*.css"))
    return set(re.findall(r"^\s*\.([\w-]+)(?: \{|,)$", css, flags=re.MULTILINE))


def worn_classes(area):
    """Those that the area's own modules put on elements."""
    source = "".join(path.read_text("utf-8") for path in (files.STATIC / area).glob("*.js"))
    selectors = re.findall(r'\bh\(\s*["`]([\w.-]+)', source)
    sections = re.findall(r'\bsection\(\s*"([\w.-]+)"', source)
    return {name for each in selectors for name in each.split(".")[1:]} | set(sections)


def test_no_area_styles_a_class_that_another_wears():
    areas = {path.parent.name for path in files.STATIC.glob("*/index.js")}
    shared = claimed_classes("styles")
    clashes = {
        (name, styler, wearer)
        for styler in areas
        for wearer in areas - {styler}
        for name in claimed_classes(styler) & worn_classes(wearer) - shared
    }
    assert len(areas) > 1
    assert clashes == set()
