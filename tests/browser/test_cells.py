"""Editing and running code cells on the site."""

from playwright.sync_api import expect

from tests.browser.sample import Cell, expect_angle, turn


def test_earlier_cells_run_first_and_later_ones_leave_no_trace(sample_page):
    define, use, redefine = (Cell(sample_page, id) for id in ("define", "use", "redefine"))
    turn(sample_page, 100)
    assert use.run("3 * x") == "15"
    redefine.run()
    assert use.run() == "15"
    define.write("x = 7\nprint('seven')")
    assert use.run() == "21"
    expect(define.output).to_have_text("seven")
    expect_angle(sample_page, 100)

    define.write("x = 1 / 0")
    assert "NameError" in use.run()
    expect(define.output).to_contain_text("ZeroDivisionError")
    expect(use.status).to_contain_text("An earlier cell raised an error")

    use.press("restore")
    expect(use.editor).to_have_value("2 * x")
    expect(use.output).to_have_text("10")
    use.press("restore")
    expect(use.editor).to_have_value("3 * x")


def test_outputs_tracebacks_and_demos(sample_page, until_live):
    cell = Cell(sample_page, "use")
    assert cell.run("print('<b>a</b>')") == "<b>a</b>"
    traceback = cell.run("def f():\n    return dr.center([])\nf()")
    assert "line 2, in f\n    return dr.center([])" in traceback and "ValueError" in traceback
    assert "in Jupyter" in cell.run("import matplotlib.pyplot")
    assert "def center(" in cell.run("dr.source(dr.center)")
    flood = cell.run("for i in range(200_000):\n    print(i)")
    assert len(flood) < 21_000 and flood.endswith("too long to show.")

    cell.run("dr.demos.rotating_projection([[-3, 0], [3, 0], [0, 1], [0, -1]])")
    until_live(sample_page)
    turn(sample_page, 90, "rotating_projection-3")
    expect(cell.output.locator("figcaption")).to_contain_text("10.0%")  # 2 of 2 + 18


def test_code_sets_and_reads_the_controls_of_a_demo_that_it_has_shown(sample_page, until_live):
    page, figure = sample_page, "rotating_projection-3"
    shows, uses = Cell(page, "define"), Cell(page, "use")
    shows.run("demo = dr.demos.rotating_projection(angle=10)\ndisplay(demo)\ndemo.angle = 20")
    expect_angle(page, 20, figure)
    uses.run("demo.angle = 70")
    expect_angle(page, 70, figure)
    turn(page, 130, figure)
    assert uses.run("demo.angle") == "130.0"
    uses.run("demo.angle = 70")
    expect_angle(page, 70, figure)


def test_stop_ends_a_runaway_loop_and_the_demos_come_back(sample_page, until_live):
    cell, queued = Cell(sample_page, "use"), Cell(sample_page, "redefine")
    turn(sample_page, 100)
    cell.write("print('begun')\nwhile True:\n    pass")
    cell.press("run")
    expect(cell.output).to_have_text("begun")
    queued.press("run")
    cell.press("stop")
    expect(cell.status).to_have_text("Stopped.")
    expect(queued.status).to_have_text("Stopped.")
    until_live(sample_page)
    expect_angle(sample_page, 100)
    turn(sample_page, 50)
    assert cell.run("x + 1") == "6"


def test_the_editor_indents_undoes_composes_and_lets_the_keyboard_go(sample_page):
    page, keys = sample_page, sample_page.keyboard
    cell = Cell(page, "use")
    run_button = cell.box.get_by_role("button", name="Run")
    cell.editor.focus()
    keys.press("Tab")
    expect(run_button).to_be_focused()

    cell.editor.click()
    keys.press("ControlOrMeta+a")
    keys.type("if x:\nprint('")
    ime = page.context.new_cdp_session(page)
    for reading in ("しゅ", "しゅせいぶん"):
        ends = {"selectionStart": len(reading), "selectionEnd": len(reading)}
        ime.send("Input.imeSetComposition", {"text": reading, **ends})
    ime.send(
        "Input.dispatchKeyEvent",
        {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229},
    )
    ime.send("Input.insertText", {"text": "主成分"})
    keys.type("')")
    code = "if x:\n    print('主成分')"
    assert cell.editor.input_value() == code

    keys.press("Shift+Tab")
    assert cell.editor.input_value() == "if x:\nprint('主成分')"
    keys.press("ControlOrMeta+z")
    keys.press("ControlOrMeta+a")
    keys.press("Tab")
    assert cell.editor.input_value() == "    if x:\n        print('主成分')"
    keys.press("ControlOrMeta+z")
    assert cell.editor.input_value() == code
    keys.press("Shift+Enter")
    expect(cell.output).to_have_text("主成分")
    keys.press("Escape")
    keys.press("Tab")
    expect(run_button).to_be_focused()


def test_the_editor_keeps_markup_as_text_and_undoes_an_edit_made_without_keys(sample_page):
    cell, code = Cell(sample_page, "use"), "'<img src=x>' &amp; 1\n\n"
    cell.write(code)
    assert cell.box.locator(".dimred-editor pre").text_content() == code
    sample_page.keyboard.press("ControlOrMeta+z")
    assert cell.editor.input_value() == "2 * x"
    expect(cell.box).to_have_attribute("data-run", "idle")
    sample_page.keyboard.press("ControlOrMeta+Shift+z")
    assert cell.editor.input_value() == code


def test_the_editor_selects_backward_by_keyboard(sample_page):
    cell, keys = Cell(sample_page, "use"), sample_page.keyboard
    cell.editor.click()
    for key in ("End", *["Shift+ArrowLeft"] * 3, "Backspace"):
        keys.press(key)
    assert cell.editor.input_value() == "2 "


def test_a_word_that_is_still_being_composed_survives_a_reload(sample_page):
    cell = Cell(sample_page, "use")
    cell.write("x # ")
    ime = sample_page.context.new_cdp_session(sample_page)
    ime.send("Input.imeSetComposition", {"text": "しゅ", "selectionStart": 2, "selectionEnd": 2})
    sample_page.reload()
    expect(cell.editor).to_have_value("x # しゅ")


def test_a_cell_that_needs_jupyter_offers_the_notebook(page, sample_url):
    page.goto(sample_url)
    cell = page.locator(".tag_needs-jupyter")
    expect(cell).to_contain_text("This cell needs Jupyter.")
    with page.expect_download() as download:
        cell.get_by_role("link", name="Download the notebook").click()
    assert "import scipy" in download.value.path().read_text(encoding="utf-8")
    assert not cell.locator("[name=run], textarea").count()


def test_run_pressed_before_the_scripts_arrive_is_not_lost(page, sample_url):
    page.route("**/cells.js", lambda route: None)
    page.goto(sample_url, wait_until="domcontentloaded")
    cell = Cell(page, "use")
    cell.press("run")
    page.unroute("**/cells.js")
    expect(cell.box).to_have_attribute("data-run", "done")
