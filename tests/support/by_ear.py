"""A seat's page as a screen reader gets it: through the live region."""

from tests.support.screens import announced, connected

CHECK = "Hello. Did that come through your earphones only? Press Y for yes."


def choose(page, mode):
    page.click("#settings summary")
    with page.expect_navigation():
        page.click(f"#mode-{mode}")
    return connected(page)


def heard(page, text):
    heard_times(page, text, 1)


def heard_times(page, text, times):
    enough = "([text, times]) => announced.filter((each) => each === text).length >= times"
    page.wait_for_function(enough, arg=[text, times])


def heard_about(page, start):
    """Gives the whole line."""
    found = "(start) => announced.findLast((each) => each.startsWith(start))"
    return page.wait_for_function(found, arg=start).json_value()


def through_the_check(page, keys):
    """Types the keys, and says that the harmless word came through the earphones."""
    before = announced(page).count(CHECK)
    page.keyboard.type(keys)
    heard_times(page, CHECK, before + 1)
    page.keyboard.press("y")


def write_unseen(page, keys):
    """A screen reader speaks what is typed, so the check comes first."""
    through_the_check(page, "w")
    page.wait_for_selector("input:focus")
    page.keyboard.type(keys)
