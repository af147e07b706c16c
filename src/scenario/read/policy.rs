//! `policy`.

use crate::document::{Fields, Item, Node, Span};
use crate::effect::{Rule, SymbolTable, read_percent};
use crate::scenario::{PolicySpec, TacticianParams};

const DEFAULT_PLAYOUTS: u32 = 100;

/// The policy of a side that names none.
pub(in crate::scenario) fn default_policy(at: &Span) -> Node {
    at.word("Tactician")
}

pub(super) fn read(item: Item, names: &SymbolTable) -> Option<PolicySpec> {
    let variant = item.variant("policy", &["Idle", "Random", "Brute", "Tactician", "Script", "Search"])?;
    match variant.tag {
        "Idle" => variant.bare(PolicySpec::Idle),
        "Random" => variant.bare(PolicySpec::Random),
        "Brute" => variant.bare(PolicySpec::Brute),
        "Script" => {
            Some(PolicySpec::Script(variant.value("[(when: ..., do: Attack)]")?.each(|rule| Rule::read(rule, names))))
        }
        "Search" => {
            let mut fields = variant.fields();
            let playouts = fields.whole("playouts", 1..=100_000).unwrap_or(DEFAULT_PLAYOUTS);
            Some(PolicySpec::Search { playouts, settings: read_params(&mut fields) })
        }
        _ => Some(PolicySpec::Tactician(read_params(&mut variant.fields()))),
    }
}

fn read_params(fields: &mut Fields) -> TacticianParams {
    let default = TacticianParams::default();
    let mut weight =
        |key, default| fields.read(key, |item| item.number(0.0..=10.0)).map_or(default, |weight| weight as f32);
    TacticianParams {
        aggression: weight("aggression", default.aggression),
        caution: weight("caution", default.caution),
        flee_below: fields.read("flee_below", read_percent).unwrap_or(default.flee_below),
        objectives: fields.flag("objectives", default.objectives),
    }
}
