import re

from playwright.sync_api import expect

MELEE = "species.guard.skills.melee"


def field(page, path):
    return page.locator(f'[data-path="{path}"]')


def enter(page, path, value):
    field(page, path).fill(value)
    field(page, path).press("Enter")


def centre(page, column, row):
    """Where a hex is on the screen, by way of the keyboard's cursor."""
    for key in ["Shift+ArrowLeft"] * 5 + ["Shift+ArrowUp"] * 5 + ["ArrowDown"] * row + ["ArrowRight"] * column:
        page.locator("#map").press(key)
    box = page.locator("#map .cursor").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    start, end = centre(page, *start), centre(page, *end)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def test_a_change_moves_the_odds_survives_a_reload_and_can_be_undone(workbench):
    page = workbench("ford.ron")
    before = page.locator(".rate").first.inner_text()
    enter(page, MELEE, "10")
    expect(page.locator(".judgement").first).to_have_text("▲ higher")
    page.reload()
    expect(field(page, MELEE)).to_have_value("10")
    page.get_by_label(f"Undo {MELEE}").click()
    expect(page.locator(".difference")).to_have_count(0)
    expect(page.locator(".rate").first).to_have_text(before)


def test_a_bad_value_is_explained_beside_its_field_and_the_odds_stay(workbench):
    page = workbench("ford.ron")
    before = page.locator("#odds").inner_text()
    enter(page, MELEE, "many")
    expect(field(page, MELEE)).to_have_accessible_description(re.compile("number"))
    assert page.locator("#odds").inner_text() == before


def test_units_move_and_terrain_is_painted_by_mouse_and_by_keyboard(workbench, folder):
    (folder / "small.ron").write_text(
        """(include: ["@bestiary"], map: Rows([". . . . . .", " . . . . . ."]), sides: [
            (name: "A", units: [(species: "guard", at: (0, 0))]),
            (name: "B", units: [(species: "wolf", at: (5, 0))])])"""
    )
    text, page = (folder / "small.ron").read_text(), workbench("small.ron")
    drag(page, (0, 0), (1, 1))
    expect(page.locator("#changes li")).to_have_count(1)
    for key in ["n", "Enter", "ArrowDown", "Enter"]:
        page.locator("#map").press(key)
    expect(page.locator("#changes li")).to_have_count(2)
    page.locator("#tools label", has_text="forest").click()
    drag(page, (2, 0), (4, 0))
    page.get_by_label("Facing", exact=True).click()
    page.get_by_role("button", name="Save 4 changes").click()
    expect(page.locator("#notice")).to_have_text("Saved small.ron.")
    saved = (folder / "small.ron").read_text()
    moved = text.replace("(0, 0)", "(1, 1)").replace("(5, 0)", "(5, 1)").replace('". . . . . ."', '". . T T T ."')
    assert re.sub(r",\s*rules: \(modules: \[Facing\]\)", "", saved) == moved


def test_the_page_follows_an_editor_and_keeps_its_text_as_text(workbench, folder):
    page, file = workbench("ford.ron"), folder / "ford.ron"
    name = "<img src=x onerror=alert(1)>"
    file.write_text(file.read_text().replace('"Pack"', f'"{name}"').replace('"The ford"', f'"{name}"'))
    expect(page.locator("h1")).to_have_text(name)
    expect(page.locator(".rates .name").nth(1)).to_have_text(name)
    page.get_by_label(f"Watch a win for {name}").click()
    expect(page.locator("#replay")).to_contain_text(name)
    assert page.locator("img").count() == 0
    file.write_text("(broken")
    expect(page.locator("#faults")).to_contain_text("ford.ron")


def test_each_question_is_answered_with_its_command(workbench):
    page = workbench("ford.ron")
    field(page, MELEE).click()
    page.get_by_label("Battles", exact=True).fill("40")
    for question, command in [
        ("Its curve", "sweep"),
        ("What makes it even?", "tune"),
        ("Which stats matter?", "weights"),
        ("Audit", "audit"),
    ]:
        page.locator("#ask").get_by_role("button", name=question).click()
        expect(page.locator("#answer-heading")).to_contain_text(f"hexfray {command} ford.ron")
        expect(page.locator("#findings table").first).to_be_visible()
    expect(page.get_by_role("button", name="League", exact=True)).to_be_hidden()


def test_factions_have_a_league_that_leads_to_battles_on_any_set_up(workbench):
    page = workbench("factions/war.ron")
    page.get_by_label("Set-up").select_option(label="the copse")
    expect(page.locator("#odds")).to_contain_text("On the copse")
    page.get_by_role("button", name="League", exact=True).click()
    page.get_by_label("Watch a battle with Clans against Mire").click()
    expect(page.locator("#battle-heading")).to_contain_text('faction: "Mire"')


def test_a_battle_shows_each_ledger_and_what_the_ai_weighed(workbench):
    page = workbench("ford.ron")
    page.get_by_label("Watch a win for Guards").click()
    expect(page.locator("#battle-heading .verdict")).to_contain_text("Guards")
    replay = page.locator("#replay")
    replay.get_by_role("button", name="Next").press("Enter")
    expect(replay).to_contain_text("weighs its options")
    while " attacks " not in replay.inner_text():
        replay.get_by_role("button", name="Next").press("Enter")
    expect(replay).to_contain_text("Defence")


def test_one_click_gives_the_report(workbench):
    page = workbench("ford.ron")
    with page.expect_download() as download:
        page.get_by_role("button", name="Report").click()
    assert "The ford" in download.value.path().read_text()


def test_a_thousand_a_side_can_be_edited(workbench):
    page = workbench("armies.ron", battles=1)
    enter(page, "sides.West.units.0.count", "900")
    expect(page.locator("#changes li")).to_have_count(1)


def test_the_page_says_that_the_program_has_stopped_and_what_was_unsaved(workbench):
    page = workbench("ford.ron")
    enter(page, MELEE, "7")
    expect(page.locator("#changes li")).to_have_count(1)
    page.program.kill()
    expect(page.locator("#stopped")).to_contain_text(f"--set {MELEE}=7")
