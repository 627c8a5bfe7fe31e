"""What a reader does first with each flagship demo. The markup is the same in both hosts."""

from playwright.sync_api import expect

FLAGSHIPS = ("rotating_projection", "scree", "kmeans_steps", "jl_distortion")


def drive(page, figure):
    """Nudge the last handle, drag it, step if there are steps, and reset."""
    finding = figure.locator("figcaption")
    opening = finding.text_content()
    handle = figure.locator("[data-handle]").last

    def changes(act):
        before = figure.locator(".dimred-stage").inner_html()
        act()
        page.wait_for_function(
            "([figure, old]) => figure.querySelector('.dimred-stage').innerHTML !== old",
            arg=[figure.element_handle(), before],
        )

    def drag():
        handle.hover()
        box = handle.bounding_box()
        page.mouse.down()
        page.mouse.move(box["x"] + 70, box["y"] + 50, steps=6)
        page.mouse.up()

    # The key comes first: after a drag, frames may still be on their way.
    changes(lambda: handle.press("Shift+ArrowLeft"))
    nudged = finding.text_content()
    changes(drag)
    expect(finding).not_to_have_text(nudged)
    for step in figure.locator("button[name=step]").all():
        changes(step.click)
    figure.locator("[name=reset]").click()
    expect(finding).to_have_text(opening)
    expect(figure).to_have_attribute("data-status", "live")
