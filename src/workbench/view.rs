//! What the page shows of a draft: its map, its tables and its changes.

use serde_json::{Map, Value, json};

use super::change::{Change, ChangeKind, Keys, Rows, written};
use super::draft::{Draft, SetAside};
use super::tables::Sources;
use crate::battle::TerrainCard;
use crate::document::Node;
use crate::render::html::parts;
use crate::render::text::figures::count;
use crate::rules::Module;
use crate::scenario::CompiledScenario;
use crate::scenario::Subject;
use crate::{Battle, BattleKey, Event, Scene};

/// The fields that hold a name, each with the section that defines the names, and whether it may be cleared.
const NAMES: [(&str, &str, bool); 7] = [
    ("species", "species", false),
    ("mount", "species", true),
    ("weapon", "weapons", true),
    ("off_hand", "weapons", true),
    ("armour", "armours", true),
    ("shield", "shields", true),
    ("zone", "zones", true),
];
/// The fields that mostly hold one of a few words.
const WORDS: [(&str, &[&str]); 3] = [
    ("damage", &["Light", "Medium", "Serious", "Lethal"]),
    ("movement", &["Walk", "Fly", "Teleport"]),
    ("policy", &["Idle", "Random", "Brute", "Tactician", "Search"]),
];

/// The draft, on set-up number `shown`.
pub(super) fn describe(draft: &Draft, shown: usize, seed: u64) -> Value {
    let (compiled, saved) = (&draft.scenario.compiled_setups()[shown], &draft.saved.setup_trees[shown]);
    let trees = draft.blueprint.setup_trees().unwrap_or_default();
    let tree = trees.get(shown).unwrap_or(saved);
    let sides =
        draft.scenario.sides().enumerate().map(|(index, name)| json!({"name": name, "sign": parts::side(index)}));
    let modules = Module::NAMES.map(|(name, module)| json!({"name": name, "on": compiled.rules.modules.has(module)}));
    json!({
        "name": compiled.name,
        "file": draft.saved.path.display().to_string(),
        "setups": draft.scenario.setups().collect::<Vec<_>>(),
        "shown": shown,
        "has_league": draft.scenario.factions().len() > 1,
        "expects_of_league": draft.scenario.expectations().iter().any(|own| matches!(own.subject, Subject::League(_))),
        "sides": sides.collect::<Vec<_>>(),
        "map": map(draft, compiled, BattleKey { seed, index: shown as u64 }),
        "tables": Sources { compiled, draft: tree, saved }.tables(),
        "choices": choices(tree),
        "modules": modules,
        "changes": draft.changes.iter().map(|change| listed(change, &draft.saved.tree)).collect::<Vec<_>>(),
        "overrides": draft.overrides().iter().map(|own| format!("--set {}", crate::render::text::shell_word(own))).collect::<Vec<_>>(),
    })
}

/// By field: the values to choose from, as RON.
fn choices(tree: &Node) -> Map<String, Value> {
    let names = NAMES.into_iter().map(|(field, section, is_optional)| {
        let entries = tree.get(section).into_iter().flat_map(Node::entries);
        let names = entries.map(|entry| tree.span.quoted(&entry.key).to_string());
        (field.to_owned(), is_optional.then(|| written(None)).into_iter().chain(names).collect())
    });
    names.chain(WORDS.map(|(field, words)| (field.to_owned(), json!(words)))).collect()
}

/// A change as the page lists it.
fn listed(change: &Change, saved: &Node) -> Value {
    let (from, to) = match &change.kind {
        ChangeKind::Value(value) => (Some(written(change.keys.value_in(saved).as_ref())), value.clone()),
        ChangeKind::Terrain { name, hexes, .. } => match &hexes[..] {
            [hex] => (None, format!("{name} at {hex}")),
            _ => (None, format!("{name} on {} hexes", count(hexes.len() as u64))),
        },
    };
    json!({"id": change.id, "path": change.keys.to_string(), "from": from, "to": to})
}

pub(super) fn set_aside(own: &SetAside, draft: &Draft) -> Value {
    json!({"change": listed(&own.change, &draft.saved.tree), "reason": own.reason})
}

/// The first battle of the set-up, before its first round.
fn map(draft: &Draft, compiled: &CompiledScenario, key: BattleKey) -> Value {
    let mut scene = match Battle::new(&draft.scenario, key).take_events().into_iter().next() {
        Some(Event::Began { scene }) => *scene,
        _ => Scene::default(),
    };
    // With every terrain in the legend, painting one does not change the shades of the others.
    scene.map.legend = compiled.board.terrains().iter().map(TerrainCard::of).collect();
    let terrains = scene.map.legend.iter().zip(parts::terrains(&scene));
    let terrains = terrains
        .map(|(own, (sign, words))| json!({"name": own.name, "glyph": own.glyph, "sign": sign, "words": words}));
    let keys = Keys(draft.saved.scoped(&["map"], key.index as usize));
    let units = scene.units.iter().filter(|card| !card.state.hexes.is_empty()).map(|card| {
        let hexes: Vec<_> = card.state.hexes.iter().map(|hex| [hex.column, hex.row]).collect();
        let entry = compiled.entry(card.id);
        let list = match entry.side {
            Some(side) => Keys(Vec::new()).and(&["sides", &compiled.sides[side.index()].name, "units"]),
            None => Keys(Vec::new()).and(&["scenery"]),
        };
        let listed = entry.listed_at().map(|index| list.and(&[&index.to_string()]));
        let listed = listed.filter(|keys| compiled.tree.at(&keys.steps()).is_some());
        let side = card.side.map(|side| side.index());
        json!({"id": card.id, "name": card.name, "side": side, "hexes": hexes, "entry": listed.map(|keys| keys.to_string())})
    });
    json!({
        "html": parts::map(&scene),
        "rows": scene.map.rows,
        "terrains": terrains.collect::<Vec<_>>(),
        "units": units.collect::<Vec<_>>(),
        "unpaintable": Rows::at(&keys, &draft.tree).err().map(|refusal| refusal.0),
    })
}
