import inspect
import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest
import studies

import hexfray


@pytest.mark.parametrize("name", studies.STUDIES)
def test_a_result_is_what_the_program_prints(name, program):
    result = studies.run(name)
    assert result.to_json() == program(*studies.command(name), "--format", "json").stdout
    assert result.to_text() == program(*studies.command(name)).stdout
    assert len(result.to_pandas()) == len(result.to_csv().splitlines()) - 1
    assert "<iframe" in result._repr_html_()


def test_exact_odds_are_those_of_the_program(ford, program):
    printed = program(
        "odds", "ford.ron", "--attacker=guard", "--target=wolf", "--action=strong", "--stance=dodge", "--format=json"
    )
    assert ford.odds("guard", "wolf", action="strong", stance="dodge").to_dict() == json.loads(printed.stdout)


def test_a_table_has_numbers_as_numbers_and_names_as_text(ford):
    result = ford.set({"sides.Pack.name": '"007"'}).sim(n=50)
    sides = result.to_pandas("sides")
    assert list(sides["name"]) == ["Guards", "007"]
    assert [list(pair) for pair in zip(sides["low"], sides["high"], strict=True)] == [
        s["interval"] for s in result["sides"]
    ]
    table = ford.sweep({studies.WOLVES: np.arange(1, 4)}, n=10).to_pandas()
    assert sorted(set(table[studies.WOLVES])) == [1, 2, 3]
    with pytest.raises(KeyError, match="sides"):
        result.to_pandas("sids")


def test_python_values_are_written_as_a_scenario_writes_them(ford):
    python = {"sides.Pack.units.0.at": (9, 1), "rules.modules": ["Facing"], "species.wolf.skills": {"melee": 7.0}}
    text = {"sides.Pack.units.0.at": "(9, 1)", "rules.modules": "[Facing]", "species.wolf.skills.melee": "7"}
    assert ford.set(python).to_ron() == ford.set(text).to_ron() != ford.to_ron()


def test_a_bad_scenario_raises_the_text_of_check(tmp_path, program):
    file = tmp_path / "bad.ron"
    file.write_text('(map: Rect(width: 3, height: 3), sides: [(name: "A", units: [(species: "wlof", at: (9, 9))])])')
    with pytest.raises(hexfray.ScenarioError) as raised:
        hexfray.load(file)
    assert "wlof" in str(raised.value)
    assert str(raised.value).strip() in program("check", file).stderr


@pytest.mark.parametrize("options", [{"nn": 5}, {"n": -1}, {"n": 0}, {"seed": "one"}])
def test_a_bad_option_is_named(ford, options):
    with pytest.raises(ValueError, match=f"`?{next(iter(options))}[`:]"):
        ford.sim(**options)


def test_a_scenario_is_read_from_text_and_pickles_without_its_files(tmp_path):
    shutil.copytree("factions", tmp_path / "copy")
    war = hexfray.load(tmp_path / "copy/war.ron").set({"species.levy.cost": 7})
    pickled = pickle.dumps(war)
    shutil.rmtree(tmp_path / "copy")
    assert pickle.loads(pickled).sim(n=9).to_json() == war.sim(n=9).to_json()
    assert hexfray.loads(war.to_ron()).sides == ["West", "East"]


def test_other_threads_run_meanwhile_and_ctrl_c_gives_the_result_so_far(ford):
    has_begun = threading.Event()
    threading.Thread(target=lambda: has_begun.wait(60) and os.kill(os.getpid(), signal.SIGINT)).start()
    with pytest.raises(hexfray.Interrupted) as raised:
        ford.sim(n=10**9, progress=lambda done, expected: expected == 10**9 and done and has_begun.set())
    assert raised.value.partial["partial"]
    assert 0 < raised.value.partial["battles"] < 10**9


def test_the_extras_are_not_imported_until_they_are_used():
    script = "import hexfray, sys; print({'pandas', 'numpy', 'distributed', 'pettingzoo'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_all_that_is_public_has_a_docstring():
    public = [getattr(hexfray, name) for name in hexfray.__all__ if name not in ("Command", "Player")]
    members = [own for kind in public if inspect.isclass(kind) for name, own in vars(kind).items() if name[0] != "_"]
    assert [own for own in public + members if not inspect.getdoc(own)] == []
