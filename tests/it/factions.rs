//! Factions and limits, and the armies that are drafted from them.

use std::collections::BTreeSet;

use hexfray::{Battle, BattleKey, Blueprint};

use crate::support::{assert_refused, output, write};

const SHEET: &str = "species,Faction,cost,limit\nspear,Crown,1,\"(2, 3)\"\nknight,Crown,2,1\nsellsword,\"Crown, Wild\",3,\nwolf,Wild,1,\n";
const SPECIES: &str = r#"species: {"spear": (cost: 1), "knight": (cost: 2), "sellsword": (cost: 3), "wolf": (cost: 1)},
    factions: {
        "Crown": (from: ["spear", "knight", "sellsword"], limits: {"spear": (2, 3), "knight": (0, 1)}),
        "Wild": (from: ["sellsword", "wolf"]),
    }"#;

/// A scenario in which the Crown drafts for 7 points against one wolf.
fn scenario(definitions: &str) -> String {
    format!(
        r#"(map: Rect(width: 8, height: 4), {definitions}, sides: [
            (name: "West", draft: (faction: "Crown", budget: 7, at: (0, 0))),
            (name: "East", units: [(species: "wolf", name: "foe", at: (7, 3))]),
        ])"#
    )
}

/// Each army that some battles draft, as its spears, knights, sellswords and wolves.
fn drafted(blueprint: &Blueprint, overrides: &[&str]) -> BTreeSet<[usize; 4]> {
    let mut blueprint = blueprint.clone();
    for text in overrides {
        blueprint.set(text).unwrap();
    }
    let scenario = blueprint.build().unwrap();
    let mut battle = Battle::new(&scenario, BattleKey { seed: 1, index: 0 });
    let army = |index| {
        battle.restart(BattleKey { seed: 1, index });
        let scene = battle.scene();
        let present = || scene.units.iter().filter(|unit| !unit.state.hexes.is_empty());
        ["spear", "knight", "sellsword", "wolf"]
            .map(|kind| present().filter(|unit| unit.name.starts_with(kind)).count())
    };
    (0..40).map(army).collect()
}

#[test]
fn a_draft_keeps_its_factions_limits_whether_from_ron_or_a_sheet() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "units.csv", SHEET);
    for definitions in [SPECIES, r#"include: ["units.csv"]"#] {
        write(folder.path(), "war.ron", scenario(definitions));
        let war = Blueprint::load(folder.path().join("war.ron")).unwrap();
        assert_eq!(war.build().unwrap().factions().collect::<Vec<_>>(), ["Crown", "Wild"]);
        // Two spears are required. The other 5 points buy whatever leaves room for nothing more.
        assert_eq!(drafted(&war, &[]), [[2, 1, 1, 0], [3, 0, 1, 0], [3, 1, 0, 0]].into());
        assert_eq!(drafted(&war, &["factions.Crown.budget=3"]), [[3, 0, 0, 0]].into());
        assert_eq!(drafted(&war, &["factions.Crown.limits.sellsword=0"]), [[3, 1, 0, 0]].into());
        assert_eq!(drafted(&war, &["sides.West.draft.limits.spear=(7, 7)"]), [[7, 0, 0, 0]].into());
        assert_eq!(drafted(&war, &["sides.West.draft.from=[knight]"]), [[0, 1, 0, 0]].into());
        assert_eq!(drafted(&war, &[r#"sides.West.draft.army={"spear": 2, "knight": 1}"#]), [[2, 1, 0, 0]].into());
        let wild = drafted(&war, &["sides.West.draft.faction=Wild"]);
        assert!(wild.len() > 1 && wild.iter().all(|[_, _, sellswords, wolves]| 3 * sellswords + wolves == 7));
    }
}

#[test]
fn an_exported_sheet_keeps_its_factions_and_limits() {
    let folder = tempfile::tempdir().unwrap();
    let exported = output(&format!("export species {}", write(folder.path(), "first.csv", SHEET)));
    write(folder.path(), "units.csv", exported);
    let armies = ["first.csv", "units.csv"].map(|sheet| {
        write(folder.path(), "war.ron", scenario(&format!("include: [{sheet:?}]")));
        drafted(&Blueprint::load(folder.path().join("war.ron")).unwrap(), &[])
    });
    assert_eq!(armies[0], armies[1]);
}

#[test]
fn a_faction_or_a_limit_that_cannot_be_met_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let war = write(folder.path(), "war.ron", scenario(SPECIES));
    for (change, words) in [
        ("sides.West.draft.faction=Crwon", "`Crown`"),
        ("sides.West.draft.budget=1", "the limits require cost 2"),
        ("sides.West.draft.from=[wolf]", "not in the faction `Crown`"),
        ("factions.Crown.limits.spear=(3, 2)", "put the least first"),
        ("factions.Crown.limits.wolf=2", "not among the species on offer"),
        ("factions.Empty=(budget: 5)", "no species is in `Empty`"),
        ("species.knight.cost=none", "`knight` has no cost"),
        (r#"sides.West.draft.army={"spear": 1}"#, "the least is 2"),
        (r#"sides.West.draft.army={"spear": 2, "sellsword": 2}"#, "this army costs 8"),
    ] {
        assert_refused(&format!("run {war} --set '{change}'"), &[words]);
    }
}

#[test]
fn a_faction_that_is_spelt_two_ways_is_refused_and_not_made_two() {
    for other in ["ROCKS", "Rocks.", "Ro cks"] {
        let command = format!("check tests/it/studies/files/ring.ron --set 'species.straw.faction=\"{other}\"'");
        crate::support::assert_refused(&command, &[other, "`Rocks`"]);
    }
}
