"""Every study: its file, its call in Python, and the same as a command."""

import hexfray

MELEE, WOLVES = "species.guard.skills.melee", "sides.Pack.units.1.count"
EFFORT = {"search_battles": 40, "rounds": 1}
PRACTICE = {"practice_battles": 60, "practice_runs": 1}
EXPECT = {"expect": [{"metric": "Guards", "at_least": 0.7}]}

STUDIES = {
    "sim": ("ford.ron", lambda s, **o: s.sim(metric="Rounds", swap=True, **o), "--metric Rounds --swap"),
    "compare": ("ford.ron", lambda s, **o: s.compare({MELEE: 6}, side="Pack", **o), f"--with {MELEE}=6 --side Pack"),
    "sweep": ("ford.ron", lambda s, **o: s.sweep({WOLVES: range(1, 4)}, **o), f"--vary {WOLVES}=1..3"),
    "tune": (
        "ford.ron",
        lambda s, **o: s.tune({WOLVES: range(1, 7)}, target=0.4, **o),
        f"--vary {WOLVES}=1..6 --target 0.4",
    ),
    "weights": ("ford.ron", lambda s, **o: s.weights(species="rats", **o), "--species rats"),
    "matrix": (
        "ford.ron",
        lambda s, **o: s.matrix(species=["guard", "wolf"], level=0.5, **o),
        "--species guard,wolf --level 0.5",
    ),
    "test": ("ford.ron", lambda s, **o: s.set(EXPECT).test(**o), "--set expect=[(metric:Guards,at_least:0.7)]"),
    "balance": (
        "ford.ron",
        lambda s, **o: s.set(EXPECT).balance({MELEE: "0..10"}, **o),
        f"--set expect=[(metric:Guards,at_least:0.7)] --vary {MELEE}=0..10",
    ),
    "audit": ("duel.ron", lambda s, **o: s.audit(**PRACTICE, **o), "--practice-battles 60 --practice-runs 1"),
    "practice": (
        "bench_4v4.ron",
        lambda s, **o: s.set({"sides.*.policy": "Tactician"}).practice(**PRACTICE, **o),
        "--set sides.*.policy=Tactician --practice-battles 60 --practice-runs 1",
    ),
    "price": ("draft.ron", lambda s, **o: s.price(search_battles=40, **o), "--search-battles 40"),
    "league": (
        "factions/war.ron",
        lambda s, **o: s.league(best=True, **EFFORT, **o),
        "--best --search-battles 40 --rounds 1",
    ),
    "armies": (
        "draft.ron",
        lambda s, **o: s.armies("West", **EFFORT, **o),
        "--side West --search-battles 40 --rounds 1",
    ),
    "gauntlet": ("gauntlets/barrow.ron", lambda s, **o: s.run(**o), ""),
}


def run(name, **options):
    file, study, _ = STUDIES[name]
    load = hexfray.load_gauntlet if name == "gauntlet" else hexfray.load
    return study(load(file, {"sides.*.policy": "Brute"}), n=200, seed=3, **options)


def command(name):
    file, _, flags = STUDIES[name]
    return [name, file, "--set", "sides.*.policy=Brute", *flags.split(), "-n", "200", "--seed", "3"]
