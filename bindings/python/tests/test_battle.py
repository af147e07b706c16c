import pickle

import pytest

import hexfray


def test_a_battle_is_the_one_that_run_tells(ford, program):
    battle = ford.battle(7, seed=2)
    battle.run()
    told = program("run", "ford.ron", "--set=sides.*.policy=Brute", "--seed=2", "--battle=7")
    assert battle.transcript() == told.stdout


def test_a_restored_snapshot_plays_the_same(ford):
    battle, other = ford.battle(), ford.battle(5)
    for _ in range(10):
        battle.step()
    other.restore(pickle.loads(pickle.dumps(battle.snapshot())))
    assert battle.run() == other.run()
    assert battle.events() == other.events()


def test_an_illegal_command_is_explained_and_changes_nothing(ford):
    battle = ford.battle()
    before, command = battle.scene(), {"attack": [battle.acting, "normal"]}
    assert command not in battle.legal_commands()
    with pytest.raises(hexfray.IllegalCommandError) as raised:
        battle.command(command)
    assert str(raised.value) == battle.refusal(command)
    assert battle.scene() == before


def test_a_side_that_a_function_only_rests_loses_and_its_record_verifies(ford, program, tmp_path):
    battle, sides = ford.set({"rules.round_limit": 200}).battle(), set()
    battle.run({"Guards": lambda own: sides.add(own.acting_side) or "end_turn"})
    assert (battle.winner, sides) == ("Pack", {"Guards"})
    battle.save(tmp_path / "battle.json.gz")
    assert program("replay", tmp_path / "battle.json.gz", "--verify").returncode == 0
    with pytest.raises(ValueError, match="Guards, Pack"):
        ford.battle().run({"Gaurds": hexfray.Battle.suggest})


def test_a_forecast_is_the_odds_of_that_attack():
    sparring = """(
        map: Rect(width: 2, height: 1), weapons: {"sword": (damage: Medium)},
        species: {"a": (weapon: "sword", initiative: Fixed(20)), "b": (initiative: Fixed(1))},
        sides: [(name: "A", units: [(species: "a", at: (0, 0))]), (name: "B", units: [(species: "b", at: (1, 0))])],
    )"""
    scenario = hexfray.loads(sparring)
    [attack] = scenario.battle().forecast({"attack": [1, "normal"]})
    assert attack["hit"] == pytest.approx(scenario.odds("a", "b")["hit"])
