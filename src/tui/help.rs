//! The help on what a player can type.

use crate::narration::{StyledLine, TextStyle, styled};
use crate::rules::{ActionKind, Module};
use crate::scenario::CompiledScenario;

/// A request's syntax and what it does. `|` separates alternatives.
pub(super) type Entry = (&'static str, &'static str);

const COMMON: [Entry; 9] = [
    ("move 4,5", "go to column 4, row 5; with speed left, the turn goes on"),
    ("attack UNIT", "attack with the weapon in hand, or shoot it"),
    ("strong UNIT", "a strong attack: dearer, less sure, deadlier"),
    ("advance UNIT", "move toward it and, if any speed is left, attack"),
    ("defend | dodge", "raise Defence, or Defence and Evasion, and end the turn"),
    ("rest | end", "regain energy, as the whole turn; do nothing more"),
    ("overwatch", "end the turn, and shoot the first enemy that moves"),
    ("delay", "put this turn off to the end of the round"),
    ("move 4,5!", "go without being asked, whatever the move draws"),
];

const RARE: [Entry; 19] = [
    ("aim UNIT at PART", "a called shot at a part, `PART armour` or `shield`"),
    ("burst UNIT", "several attacks on one target"),
    ("spread UNIT and UNIT", "several attacks, one on each"),
    ("blast 4,5", "aim a blast at a hex"),
    ("disarm | break | trip", "a manoeuvre on a UNIT"),
    ("grapple | precise | bash", "hold a UNIT; strike past its armour; hit it with a shield"),
    ("bash UNIT", "hit it with a shield"),
    ("release | escape", "let go in a grapple; try to break free"),
    ("parry UNIT with 2", "move points from Attack to Defence against one foe"),
    ("weave", "half dodge, and still attack at a penalty"),
    ("tactic attack -2 might +2", "move points, from the next round on; `tactic none` stops"),
    ("order offensive", "a formation's tactic; or defensive, charge, tiring"),
    ("face north-east", "turn, once a turn; or e, se, sw, w, nw, ne"),
    ("cast ABILITY on UNIT", "a technique or a spell; also `at 4,5`, or on oneself"),
    ("use ITEM | unpack ITEM", "use it from the belt, aimed likewise; take it from the pack"),
    ("wield WEAPON | mode NAME", "change the weapon in hand, or how it is used"),
    ("pickup | stand", "take up a dropped weapon; get up"),
    ("operate OBJECT | search", "use an adjacent object; look for hidden ones"),
    ("flee", "leave by the edge of the map"),
];

const FREE: [Entry; 11] = [
    ("odds", "the odds of each attack; `odds strong UNIT` adds its ledger"),
    ("options | moves", "all that this unit may do; every hex that it can reach"),
    ("look", "this unit's card; or `look UNIT`, `look 4,5`"),
    ("nearest", "the enemies in view, nearest first"),
    ("map", "the map and its legend; `map off` stops it at each turn"),
    ("units | goals | log", "the roster and turn order; the objectives; the whole log"),
    ("hint", "what the AI would do"),
    ("ai | auto", "the AI plays this turn; the AI plays the rest"),
    ("undo", "take the last command back"),
    ("save FILE | quit", "save the game; leave it"),
    ("help all", "shots, manoeuvres, tactics, abilities, items and the rest"),
];

pub(super) fn verbs() -> impl Iterator<Item = &'static str> {
    let forms = COMMON.iter().chain(&RARE).chain(&FREE).flat_map(|(forms, _)| forms.split(" | "));
    forms.filter_map(|form| form.split(' ').next())
}

pub(super) fn columns(entries: &[Entry]) -> Vec<StyledLine> {
    let width = entries.iter().map(|(forms, _)| forms.chars().count()).max().unwrap_or(0);
    entries.iter().map(|(forms, does)| styled![TextStyle::Strong.on(format!("{forms:<width$}")), "  ", does]).collect()
}

/// Whether a scenario has the action that an entry is about.
fn is_offered(compiled: &CompiledScenario, forms: &str) -> bool {
    let rules = &compiled.rules;
    match forms.split(' ').next().unwrap_or_default() {
        "strong" => rules.allows(ActionKind::StrongAttacks),
        "defend" | "weave" => rules.allows(ActionKind::Stances),
        "disarm" | "grapple" | "release" => rules.allows(ActionKind::Manoeuvres),
        // Otherwise it shares an entry with two manoeuvres.
        "bash" => !rules.allows(ActionKind::Manoeuvres),
        "parry" => rules.allows(ActionKind::Parries),
        "tactic" | "order" => rules.allows(ActionKind::Tactics),
        "overwatch" => rules.modules.has(Module::Overwatch),
        "delay" => rules.modules.has(Module::Delay),
        _ => !forms.ends_with('!') || compiled.reaction_radius > 0,
    }
}

/// The common entries that a scenario offers, or all of them.
pub(super) fn entries(compiled: &CompiledScenario, all: bool) -> Vec<Entry> {
    let (rare, free) = if all { (&RARE[..], &FREE[..FREE.len() - 1]) } else { (&[][..], &FREE[..]) };
    let offered = COMMON.iter().chain(rare).chain(free).filter(|(forms, _)| is_offered(compiled, forms));
    let plain = |&entry: &Entry| match entry {
        ("odds", _) if !is_offered(compiled, "strong") => {
            ("odds", "the odds of each attack; `odds UNIT` adds its ledger")
        }
        entry => entry,
    };
    offered.map(plain).collect()
}

pub(super) fn help(entries: Vec<Entry>) -> Vec<StyledLine> {
    let note = "A UNIT is a name (wolf 2), a tag on the map (w2), a hex (4,5), or `nearest`.";
    columns(&entries).into_iter().chain([note.into()]).collect()
}
