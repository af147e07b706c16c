//! The odds of an attack with its ledger, and of a duel.

use serde_json::{Value, json};

use super::{counted, stamped};
use crate::battle::{Forecast, Manner};
use crate::render::text::{Align, Table, csv_line};
use crate::rules::{Harm, Ledger, Manoeuvre, Reason};
use crate::study::duel::Duel;
use crate::study::odds::{Prospect, Victim};

/// To two decimals, which is exact for most attacks, and never 0 or 100 for what is not certain.
fn percent(chance: f64) -> String {
    match chance {
        _ if chance > 0.0 && chance < 0.000_05 => "<0.01%".to_owned(),
        _ if (0.999_95..1.0).contains(&chance) => ">99.99%".to_owned(),
        _ => format!("{:.2}%", chance * 100.0),
    }
}

fn action(manner: Manner) -> &'static str {
    match manner {
        Manner::Strong => "strong",
        Manner::Burst => "burst",
        Manner::Spread => "spread",
        Manner::Bash => "bash",
        Manner::Manoeuvre(Manoeuvre::Disarm) => "disarm",
        Manner::Manoeuvre(Manoeuvre::Break) => "break",
        Manner::Manoeuvre(Manoeuvre::Trip) => "trip",
        Manner::Manoeuvre(Manoeuvre::Grapple) => "grapple",
        Manner::Manoeuvre(Manoeuvre::Precise) => "precise",
        Manner::Normal | Manner::Counter | Manner::Stray => "attack",
    }
}

/// Each thing that a blow may deal, with its chance. They add up to 1.
fn results(forecast: &Forecast) -> Vec<(String, f64)> {
    let (odds, wounds) = (&forecast.odds, forecast.odds.wounds());
    if forecast.against_points {
        let points = odds.harms.iter().filter_map(|&(harm, chance)| match harm {
            Harm::Points(points) => Some((points.to_string(), chance)),
            Harm::Wound(_) | Harm::Fatal => None,
        });
        return [("0".to_owned(), odds.nothing)].into_iter().chain(points).collect();
    }
    let chances = [wounds.none, wounds.light, wounds.medium, wounds.serious, wounds.lethal];
    ["none", "light", "medium", "serious", "lethal"].map(str::to_owned).into_iter().zip(chances).collect()
}

pub(crate) fn text(prospect: &Prospect) -> String {
    let (Prospect { attacker, weapon, target, .. }, forecast) = (prospect, &prospect.target.forecast);
    let mode = prospect.mode.as_ref().map(|mode| format!(" ({mode})")).unwrap_or_default();
    let mut details =
        vec![format!("{} away", counted(prospect.distance, "hex", "hexes")), format!("{} energy", forecast.energy)];
    details.splice(0..0, prospect.aim.iter().map(|aim| format!("aimed at the {aim}")));
    details.splice(0..0, (prospect.manner != Manner::Normal).then(|| action(prospect.manner).to_owned()));
    let mut text = format!("{attacker} attacks {} with {weapon}{mode}: {}\n", target.name, details.join(", "));
    if let Some(obstacle) = prospect.obstacle {
        text += &format!("It cannot from where it stands: {obstacle}. These are the odds if it could.\n");
    }

    let deals = prospect.is_blast || !forecast.ledger.damage.lines().is_empty();
    text += &ledger(if prospect.is_blast { "Aim roll" } else { "Attack roll" }, &forecast.ledger.attack, prospect);
    if let Some(opposed) = &forecast.opposed {
        let mut table = lines("Opposed check", opposed, prospect);
        table.row(["  Lead, on 2d10 each".to_owned(), format!("{:+}", opposed.net())]);
        text += &format!("\n{table}");
    }
    if deals {
        text += &ledger("Damage roll", &forecast.ledger.damage, prospect);
        text += &steps(forecast);
    }

    let mut table = Table::new([("", Align::Left), ("", Align::Right)]);
    let success = match prospect.manner {
        Manner::Manoeuvre(_) => "Works",
        _ if prospect.is_blast => "Caught",
        _ => "Hits",
    };
    table.row([success.to_owned(), percent(forecast.odds.hit)]);
    for (result, chance) in results(forecast).into_iter().filter(|_| deals) {
        let label = match result.parse::<u32>() {
            _ if result == "none" || result == "0" => "Deals nothing".to_owned(),
            Ok(points) => format!("Deals {}", counted(points, "point", "points")),
            Err(_) => format!("Deals a {result} wound"),
        };
        table.row([label, percent(chance)]);
    }
    if deals && forecast.against_points {
        table.row(["Mean points".to_owned(), format!("{:.2} ", forecast.odds.mean_points())]);
    }
    if deals {
        table.row(["Puts it out".to_owned(), percent(target.out)]);
    }
    text += &format!("\n{table}");
    if forecast.blows > 1 && prospect.is_blast {
        text += &format!("\nThese are the odds of one hit. The blast hits {} {} times.\n", target.name, forecast.blows);
    } else if forecast.blows > 1 {
        text += &format!("\nThese are the odds of one member's blow. The swarm has {} members.\n", forecast.blows);
    }
    if forecast.weight > 1 {
        text += &format!("\nBetween formations, this blow counts {} times.\n", forecast.weight);
    }
    text + &others(&prospect.others)
}

fn lines(title: &str, ledger: &Ledger, prospect: &Prospect) -> Table {
    let mut table = Table::new([(title, Align::Left), ("Points", Align::Right)]);
    for line in ledger.lines() {
        let is_hex = prospect.is_blast && line.reason == Reason::Evasion;
        table.row([if is_hex { "  The hex".to_owned() } else { format!("  {line}") }, format!("{:+}", line.tenths)]);
    }
    table
}

fn ledger(title: &str, ledger: &Ledger, prospect: &Prospect) -> String {
    let mut table = lines(title, ledger, prospect);
    table.row(["  2d10 must reach".to_owned(), (-ledger.net()).to_string()]);
    format!("\n{table}")
}

fn steps(forecast: &Forecast) -> String {
    let ledger = &forecast.ledger;
    let steps = [
        ("  Distance or a vital part", i32::from(ledger.steps)),
        ("  Armour", -i32::from(ledger.armour_steps)),
        ("  Burst, if anything is left", i32::from(ledger.burst)),
    ];
    let mut table = Table::new([("Category", Align::Left), ("Steps", Align::Right)]);
    let applied = steps.iter().filter(|(_, steps)| *steps != 0);
    applied.clone().for_each(|(name, steps)| table.row([(*name).to_owned(), format!("{steps:+}")]));
    if applied.count() == 0 { String::new() } else { format!("\n{table}") }
}

fn others(victims: &[Victim]) -> String {
    let mut table = Table::new([
        ("Also reached", Align::Left),
        ("Hit", Align::Right),
        ("Harmed", Align::Right),
        ("Out", Align::Right),
    ]);
    for Victim { name, forecast, out } in victims {
        table.row([name.clone(), percent(forecast.odds.hit), percent(1.0 - forecast.odds.nothing), percent(*out)]);
    }
    if victims.is_empty() { String::new() } else { format!("\n{table}") }
}

pub(crate) fn json(prospect: &Prospect) -> Value {
    let mut result = json!({
        "attacker": prospect.attacker,
        "weapon": prospect.weapon,
        "mode": prospect.mode,
        "action": action(prospect.manner),
        "aim": prospect.aim,
        "distance": prospect.distance,
        "energy": prospect.target.forecast.energy,
        "obstacle": prospect.obstacle.map(|obstacle| obstacle.to_string()),
    });
    describe(&prospect.target, &mut result);
    let other = |victim| {
        let mut other = json!({});
        describe(victim, &mut other);
        other
    };
    result["others"] = prospect.others.iter().map(other).collect();
    stamped(result)
}

fn describe(Victim { name, forecast, out }: &Victim, keys: &mut Value) {
    let chances = results(forecast).into_iter().map(|(result, chance)| (result, json!(chance))).collect();
    keys["target"] = json!(name);
    keys["hit"] = json!(forecast.odds.hit);
    if forecast.against_points {
        keys["mean_points"] = json!(forecast.odds.mean_points());
    }
    keys[if forecast.against_points { "points" } else { "wounds" }] = Value::Object(chances);
    keys["out"] = json!(out);
    keys["members"] = json!(forecast.blows);
    keys["weight"] = json!(forecast.weight);
    let roll = |ledger: &Ledger| -> Value {
        let points = |line: &crate::rules::Line| f64::from(line.tenths.0) / 10.0;
        let lines = ledger.lines().iter();
        lines.map(|line| json!({"reason": line.reason, "name": line.to_string(), "points": points(line)})).collect()
    };
    let ledger = &forecast.ledger;
    keys["ledger"] = json!({
        "attack": roll(&ledger.attack),
        "damage": roll(&ledger.damage),
        "opposed": forecast.opposed.as_ref().map(roll),
        "steps": ledger.steps,
        "armour_steps": ledger.armour_steps,
        "burst": ledger.burst,
    });
}

/// One row for each figure.
pub(crate) fn csv(prospect: &Prospect) -> String {
    let mut text = csv_line(["attacker", "target", "kind", "name", "value"]);
    for Victim { name: target, forecast, out } in [&prospect.target].into_iter().chain(&prospect.others) {
        let mut row = |kind: &str, name: &str, value: &dyn ToString| {
            text += &csv_line([&prospect.attacker, target, kind, name, &value.to_string()]);
        };
        row("odds", "hit", &forecast.odds.hit);
        row("odds", "out", out);
        for (result, chance) in results(forecast) {
            row(if forecast.against_points { "points" } else { "wounds" }, &result, &chance);
        }
        if forecast.against_points {
            row("mean", "points", &forecast.odds.mean_points());
        }
        row("count", "members", &forecast.blows);
        row("count", "weight", &forecast.weight);
        let rolls = [("attack", &forecast.ledger.attack), ("damage", &forecast.ledger.damage)];
        for (roll, ledger) in rolls.into_iter().chain(forecast.opposed.iter().map(|ledger| ("opposed", ledger))) {
            ledger.lines().iter().for_each(|line| row(roll, &line.to_string(), &line.tenths));
        }
    }
    text
}

pub(crate) fn duel_text(duel: &Duel) -> String {
    let [first, second] = &duel.names;
    let mut table = Table::new([("", Align::Left), ("Wins", Align::Right), ("Strikes first", Align::Right)]);
    (0..2).for_each(|side| table.row([duel.names[side].clone(), percent(duel.wins[side]), percent(duel.first[side])]));
    table.row(["Timeout".to_owned(), percent(duel.timeout)]);
    format!(
        "{first} beats {second} in {} of duels between adjacent Brutes. This is exact.\n\n{table}\n\
         A duel lasts {:.2} rounds on average.\n",
        percent(duel.wins[0]),
        duel.mean_rounds,
    )
}

pub(crate) fn duel_json(duel: &Duel) -> Value {
    let side = |side: usize| json!({"name": duel.names[side], "win_rate": duel.wins[side], "first": duel.first[side]});
    stamped(json!({"sides": [side(0), side(1)], "timeout_rate": duel.timeout, "rounds": {"mean": duel.mean_rounds}}))
}

pub(crate) fn duel_csv(duel: &Duel) -> String {
    let row = |side: usize| {
        let figures = [duel.wins[side], duel.first[side], duel.timeout, duel.mean_rounds];
        csv_line([duel.names[side].clone()].into_iter().chain(figures.map(|figure| figure.to_string())))
    };
    csv_line(["name", "win_rate", "first", "timeout_rate", "mean_rounds"]) + &row(0) + &row(1)
}
