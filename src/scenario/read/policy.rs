//! `policy`.

use crate::document::{Fields, Item};
use crate::effect::{Rule, SymbolTable, read_percent};
use crate::scenario::{PolicySpec, TacticianParams};

const DEFAULT_PLAYOUTS: u32 = 100;

pub(super) fn read(item: Item, names: &SymbolTable) -> Option<PolicySpec> {
    let form = item.variant("policy", &["Idle", "Random", "Brute", "Tactician", "Script", "Search"])?;
    match form.tag {
        "Idle" => form.bare(PolicySpec::Idle),
        "Random" => form.bare(PolicySpec::Random),
        "Brute" => form.bare(PolicySpec::Brute),
        "Script" => {
            Some(PolicySpec::Script(form.value("[(when: ..., do: Attack)]")?.each(|rule| Rule::read(rule, names))))
        }
        "Search" => {
            let mut fields = form.fields();
            let playouts = fields.whole("playouts", 1..=100_000).unwrap_or(DEFAULT_PLAYOUTS);
            Some(PolicySpec::Search { playouts, settings: read_dials(&mut fields) })
        }
        _ => Some(PolicySpec::Tactician(read_dials(&mut form.fields()))),
    }
}

fn read_dials(fields: &mut Fields) -> TacticianParams {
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
