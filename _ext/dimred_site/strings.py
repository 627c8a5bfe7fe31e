"""The sentences that the site's scripts show, by the keys that they pass to `say`."""

from dimredlib.i18n import N_, _

SENTENCES = {
    "dismiss": N_("Dismiss"),
    "reload": N_("Reload"),
    "file": N_(
        "Browsers do not run the demos of a page opened as a file. Run “python -m http.server” "
        "in the book's folder, then open http://localhost:8000."
    ),
    "scripts": N_("This page's scripts could not be loaded. Check the connection and reload."),
    "missing": N_(
        "{file} could not be downloaded. Check the connection, then try again or reload."
    ),
    "died": N_("Python ended unexpectedly, perhaps for lack of memory."),
    "unknownFigure": N_("This link is for a figure that is not on this page."),
    "editor": N_("Python code. Shift+Enter runs it. Press Escape, then Tab, to leave."),
    "waiting": N_("Starting Python…"),
    "earlier": N_("Running the earlier cells first…"),
    "running": N_("Running…"),
    "ran": N_("Done."),
    "raised": N_("The code raised an error."),
    "earlierRaised": N_("An earlier cell raised an error, which is shown under that cell."),
    "stopped": N_("Stopped."),
    "edited": N_("Edited, and not run yet."),
    "restore": N_("Restore the original"),
    "undoRestore": N_("Bring back my edit"),
    "orphan": N_("You edited a cell that this edition no longer has. Here is your code."),
    "discard": N_("Discard"),
    "unsaved": N_(
        "This browser's storage is full or blocked, so your work will be lost when you leave the "
        "page. Copy anything that you want to keep."
    ),
    "save": N_("Save for offline"),
    "remove": N_("Remove the offline copy"),
    "saving": N_("Saving the book: {percent}%"),
    "saved": N_("The whole book works without a network."),
    "savedNow": N_("Saved {megabytes} MB. The whole book now works without a network."),
    "saveFailed": N_("The book could not be saved. Check the connection and the free space."),
    "insecure": N_("Saving needs an https address, and a window that is not private."),
    "newEdition": N_("A new edition of the book is ready. Your work will be kept."),
}


def translated() -> dict[str, str]:
    """The sentences in the current language."""
    return {key: _(sentence) for key, sentence in SENTENCES.items()}
