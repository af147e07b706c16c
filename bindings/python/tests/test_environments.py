import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import hexfray

# These are advice on style: agents are named after sides, and an observation holds its mask.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")

HIDDEN = """(
    rules: (modules: [Fog]), map: Rows([". . . . # . . . ."]),
    species: {"a": (initiative: Fixed(20)), "b": (initiative: Fixed(1))},
    sides: [(name: "A", units: [(species: "a", at: (0, 0))]), (name: "B", units: [(species: "b", at: (6, 0))])],
)"""


@pytest.mark.parametrize("file", ["bench_4v4.ron", "dungeon.ron", "firefight.ron", "factions/war.ron"])
def test_the_api_is_pettingzoos(file):
    scenario = hexfray.load(file)
    api_test(hexfray.env(scenario), num_cycles=300)
    api_test(hexfray.env(scenario, scenario.sides[:1]), num_cycles=300)
    seed_test(lambda: hexfray.env(scenario), num_cycles=100)


def test_an_observation_tells_nothing_of_a_foe_in_the_fog():
    def seen(settings):
        env = hexfray.env(hexfray.loads(HIDDEN, settings), ["A"])
        env.reset(seed=1)
        return env.observe("A")["observation"]

    moved, clear = {"sides.B.units.0.at": (8, 0)}, {"rules.modules": []}
    assert np.array_equal(seen({}), seen(moved))
    assert not np.array_equal(seen(clear), seen(clear | moved))


def test_the_mask_holds_the_legal_commands_and_the_layout_names_the_numbers(ford):
    env = hexfray.env(ford)
    env.reset(seed=1)
    observation, battle = env.last()[0], ford.battle()
    commands = [env.command(action) for action in np.flatnonzero(observation["action_mask"])]
    assert sorted(map(str, commands)) == sorted(map(str, battle.legal_commands()))
    units = env.layout.split(observation["observation"])["units"]
    assert list(np.flatnonzero(units[:, env.layout.unit_features.index("acting")])) == [battle.acting]


def test_a_side_that_only_ends_its_turns_is_rewarded_with_a_defeat(ford):
    env, rewards = hexfray.env(ford.set({"rules.round_limit": 200}), ["Guards"]), []
    env.reset(seed=1)
    for _ in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last()
        rewards.append(reward)
        env.step(None if terminated or truncated else 0)
    assert (rewards[-1], set(rewards[:-1])) == (-1, {0})


def test_a_lane_of_a_vector_is_the_battle_of_its_index_and_then_starts_anew(ford):
    vector, single = hexfray.vector_env(ford, 4, "Pack"), hexfray.env(ford, ["Pack"])
    batch, _ = vector.reset(seed=5)
    single.reset(seed=5, options={"battle": 2})
    assert batch in vector.observation_space
    while not any(single.last()[2:4]):
        assert np.array_equal(batch["observation"][2], single.observe("Pack")["observation"])
        actions = np.array([np.flatnonzero(mask)[-1] for mask in batch["action_mask"]])
        batch, rewards, terminated, truncated, infos = vector.step(actions)
        single.step(actions[2])
        assert (rewards[2], terminated[2], truncated[2]) == single.last()[1:4]
        assert not infos["illegal_action"].any()
    single.reset(options={"battle": 6})
    assert np.array_equal(vector.step(np.zeros(4, int))[0]["observation"][2], single.observe("Pack")["observation"])
