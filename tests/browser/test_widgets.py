"""The reconciler and the forms, driven directly."""

import pytest
from playwright.sync_api import expect

# Each module can still be had by its own address, beside the bundle.
LOAD = """async () => {
  const root = document.querySelector("link[rel=texts]").href;
  for (const name of ["dom", "forms", "sheets", "feedback"]) {
    Object.assign(window, await import(new URL(`../web/ui/${name}.js`, root)));
  }
}"""


@pytest.fixture
def bench(phone):
    visitor = phone().open("/#/rules")
    visitor.sees("Silence")
    visitor.page.evaluate(LOAD)
    return visitor


def test_an_update_refreshes_every_handler_and_only_the_properties_that_changed(bench):
    heard, values = bench.page.evaluate("""() => {
      const [root, heard, values] = [h(""), [], []];
      const draw = (n, value, checked) => update(root, [
        h("input", {value, onkeyup: () => heard.push(n), onpaste: n < 2 && (() => heard.push(0))}),
        h("textarea", { value }),
        h("input", { type: "checkbox", checked }),
      ]);
      draw(1, "said", false);
      const [line, box, tick] = root.children;
      line.value = box.value = "typed";
      tick.checked = false;
      for (const next of [[2, "said", false], [3, "new", true]]) {
        draw(...next);
        for (const type of ["keyup", "paste"]) line.dispatchEvent(new Event(type));
        values.push([line.value, box.value, tick.checked]);
      }
      return [heard, values];
    }""")
    assert heard == [2, 3]
    assert values == [["typed", "typed", False], ["new", "new", True]]


def test_typing_outlives_a_sheet_but_a_tick_does_not_and_only_changes_are_sent(bench):
    def open_sheet():
        bench.page.evaluate("""() => void ask("Test", (_, edits) => (window.sent = edits), () => [
          field("First", "first", { value: "one" }),
          field("Second", "second", { value: "two" }),
          tick("Ticked", "ticked", true),
          submit("Save"),
        ])""")

    open_sheet()
    bench.type("First", "typed")
    bench.page.get_by_label("Ticked").uncheck()
    bench.page.mouse.click(5, 5)
    expect(bench.dialog).to_have_count(0)
    open_sheet()
    expect(bench.page.get_by_label("Ticked")).to_be_checked()
    bench.page.evaluate("toast('Over the sheet', '#/')")
    bench.page.get_by_role("link", name="Over the sheet").click(trial=True)
    bench.tap("Save")
    assert bench.page.evaluate("sent") == {"first": "typed"}
    open_sheet()
    expect(bench.page.get_by_label("First")).to_have_value("one")
