"""The problem demo in Chromium, as a student with a keyboard, an IME or a phone uses it."""

import pytest
from playwright.sync_api import expect

from dimredlib.demos.problem_demo import Problem
from tools.shots import host


@pytest.fixture
def phone(new_page):
    return new_page(viewport={"width": 360, "height": 640})


def feedback(page, stage):
    return page.locator(f"[data-stage={stage}] .dimred-feedback")


def test_a_whole_problem_by_keyboard_alone(phone):
    host(phone, Problem("3.1"))
    answers = ["3, 2", "5&2&2&2", "6,1", "-(2,1)/√5", ".45,-.89", "85.7%", "(8,2,-4,-6)/sqrt(5)"]
    phone.keyboard.press("Tab")
    for answer in answers:
        phone.keyboard.press("Tab")  # past a button
        for text in answer.split("&"):
            phone.keyboard.press("Tab")
            phone.keyboard.type(text)
        phone.keyboard.press("Enter")
    expect(phone.locator("figcaption")).to_contain_text("Solved")


def test_an_ime_is_not_interrupted(phone):
    host(phone, Problem("3.7"))
    box = phone.locator("[data-stage=k] input")
    box.focus()
    ime = phone.context.new_cdp_session(phone)
    ime.send("Input.imeSetComposition", {"text": "２１", "selectionStart": 2, "selectionEnd": 2})
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    phone.evaluate("view.send({type: 'action', name: 'hint'})")  # a frame arrives meanwhile
    expect(box).to_have_value("２１")
    expect(feedback(phone, "k")).to_be_empty()
    ime.send("Input.insertText", {"text": "２、１２５"})
    phone.keyboard.press("Enter")
    expect(feedback(phone, "k")).to_contain_text("rounded down")


def test_answers_return_with_their_numbers(phone):
    host(phone, Problem("3.6"))
    box = phone.get_by_role("textbox", name="The missing rating")
    box.fill("6")
    option = phone.get_by_role("button", name="as if it were a real rating")
    option.click()
    expect(feedback(phone, "zero-fill")).to_have_attribute("data-verdict", "right")
    phone.get_by_role("button", name="New numbers").click()
    expect(box).to_have_value("")
    expect(option).to_have_attribute("aria-pressed", "false")
    phone.get_by_label("Set of numbers").select_option("0")
    expect(box).to_have_value("6")
    expect(option).to_have_attribute("aria-pressed", "true")


def test_a_step_keeps_the_focus_when_it_is_placed(phone):
    host(phone, Problem("proof-3.4"))
    step = phone.locator("[name=place][value=basis]")
    step.press("Space")
    expect(step.locator("b")).to_have_text("1")
    expect(step).to_be_focused()


@pytest.mark.parametrize("id", ["3.1", "3.3", "3.4", "3.6", "proof-3.10"])
def test_fits_a_phone_with_large_labeled_targets(phone, id):
    host(phone, Problem(id, answers={"0/solution": "shown", "0/hint/0": "shown"}))
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    targets = phone.locator("figure :is(button, input, select):visible").evaluate_all(
        "all => all.map(e => [e.offsetWidth, e.offsetHeight, e.ariaLabel ?? e.textContent])"
    )
    assert len(targets) > 8
    assert [target for target in targets if min(target[:2]) < 44 or not target[2]] == []
