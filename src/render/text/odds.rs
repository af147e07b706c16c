//! The odds of an attack, with its ledger.

use super::{Section, ToText, headings};
use crate::battle::Forecast;
use crate::narration::counted;
use crate::rules::{Ledger, Reason};
use crate::study::odds::{Action, AttackOdds, TargetOdds};

/// To two decimals, which is exact for most attacks, and never 0 or 100 for what is not certain.
pub(super) fn percent(chance: f64) -> String {
    match chance {
        _ if chance > 0.0 && chance < 0.000_05 => "<0.01%".to_owned(),
        _ if (0.999_95..1.0).contains(&chance) => ">99.99%".to_owned(),
        _ => format!("{:.2}%", chance * 100.0),
    }
}

impl ToText for AttackOdds {
    fn title(&self) -> String {
        let mode = self.mode.as_ref().map(|mode| format!(" ({mode})")).unwrap_or_default();
        let kind = match &self.action {
            Action::Normal => String::new(),
            Action::CalledShot(part) => format!("aimed at the {part}, "),
            other => format!("{}, ", other.name()),
        };
        let (Self { attacker, weapon, target, .. }, distance) = (self, counted(self.distance, "hex"));
        let energy = target.forecast.energy;
        format!("{attacker} attacks {} with {weapon}{mode}: {kind}{distance} away, {energy} energy", target.name)
    }

    fn verdict(&self) -> String {
        let chance = format!("{}: {}.", self.success_label(), percent(self.target.forecast.odds.hit));
        [chance].into_iter().chain(self.head_notes()).collect::<Vec<_>>().join(" ")
    }

    fn sections(&self) -> Vec<Section> {
        let forecast = &self.target.forecast;
        let mut sections =
            vec![self.roll(if self.is_blast { "Aim roll" } else { "Attack roll" }, &forecast.ledger.attack)];
        sections.extend(forecast.opposed.iter().map(|opposed| {
            let lead = ["  Lead, on 2d10 each".to_owned(), format!("{:+}", opposed.net())];
            self.modifiers("Opposed check", opposed).rows([lead])
        }));
        if self.deals_damage() {
            sections.push(self.roll("Damage roll", &forecast.ledger.damage));
            sections.extend(steps(forecast));
        }
        sections.push(self.chances());
        sections.extend(self.remarks().map(Section::remark));
        sections.extend(others(&self.others));
        sections
    }

    /// One row for each figure.
    fn sheet(&self) -> Vec<Vec<String>> {
        let mut rows = vec![headings(&["attacker", "target", "kind", "name", "value"])];
        for target in [&self.target].into_iter().chain(&self.others) {
            let forecast = &target.forecast;
            let mut row = |kind: &str, name: &str, value: &dyn ToString| {
                rows.push(headings(&[&self.attacker, &target.name, kind, name, &value.to_string()]));
            };
            row("odds", "hit", &forecast.odds.hit);
            row("odds", "out", &target.out);
            for (damage, chance) in target.damage_chances() {
                row(target.damage_unit(), &damage, &chance);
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
        let ward = self.ward.iter().map(|ward| ("ward", ward.clone()));
        let notes = self.notes.iter().cloned().chain(self.trigger_note()).map(|note| ("note", note));
        rows.extend(
            ward.chain(notes).map(|(kind, text)| headings(&[&self.attacker, &self.target.name, kind, &text, ""])),
        );
        rows
    }

    /// The sums lead up to the answer, so there is no verdict before them. Remarks are not wrapped.
    fn text(&self) -> String {
        let head = [self.title()].into_iter().chain(self.head_notes()).map(|line| line + "\n");
        let body = self.sections().into_iter().map(|section| {
            if section.rows.is_empty() { format!("\n{}\n", section.note) } else { format!("\n{section}") }
        });
        head.chain(body).collect()
    }
}

impl AttackOdds {
    /// What must be read before the figures.
    fn head_notes(&self) -> impl Iterator<Item = String> {
        let guard = self
            .ward
            .as_ref()
            .map(|ward| format!("It is meant for {ward}, and {} takes it as a guard.", self.target.name));
        let obstacle = self
            .obstacle
            .map(|obstacle| format!("It cannot from where it stands: {obstacle}. These are the odds if it could."));
        guard.into_iter().chain(obstacle)
    }

    fn trigger_note(&self) -> Option<String> {
        let triggers: Vec<_> =
            self.omitted_triggers.iter().map(|it| format!("{} of {}, {}", it.name, it.unit, it.when)).collect();
        (!triggers.is_empty())
            .then(|| format!("The odds leave out triggers that may change the result: {}.", triggers.join("; ")))
    }

    fn deals_damage(&self) -> bool {
        self.is_blast || !self.target.forecast.ledger.damage.lines().is_empty()
    }

    fn success_label(&self) -> &'static str {
        match self.action {
            Action::Manoeuvre(_) => "Works",
            _ if self.is_blast => "Caught",
            _ => "Hits",
        }
    }

    fn modifiers(&self, title: &str, ledger: &Ledger) -> Section {
        Section::new("", &[title, ">Points"]).rows(ledger.lines().iter().map(|line| {
            let is_hex = self.is_blast && line.reason == Reason::Evasion;
            [if is_hex { "  The hex".to_owned() } else { format!("  {line}") }, format!("{:+}", line.tenths)]
        }))
    }

    fn roll(&self, title: &str, ledger: &Ledger) -> Section {
        self.modifiers(title, ledger).rows([["  2d10 must reach".to_owned(), (-ledger.net()).to_string()]])
    }

    fn chances(&self) -> Section {
        let forecast = &self.target.forecast;
        let section =
            Section::new("", &["", ">"]).rows([[self.success_label().to_owned(), percent(forecast.odds.hit)]]);
        if !self.deals_damage() {
            return section;
        }
        let damage = self.target.damage_chances().into_iter().map(|(damage, chance)| {
            let label = match damage.parse::<u32>() {
                _ if damage == "none" || damage == "0" => "Deals nothing".to_owned(),
                Ok(points) => format!("Deals {}", counted(points, "point")),
                Err(_) => format!("Deals a {damage} wound"),
            };
            [label, percent(chance)]
        });
        let mean = || ["Mean points".to_owned(), format!("{:.2} ", forecast.odds.mean_points())];
        let out = ["Puts it out".to_owned(), percent(self.target.out)];
        section.rows(damage).rows(forecast.against_points.then(mean)).rows([out])
    }

    fn remarks(&self) -> impl Iterator<Item = String> {
        let (name, Forecast { blows, weight, .. }) = (&self.target.name, &self.target.forecast);
        let several = if self.is_blast {
            format!("These are the odds of one hit. The blast hits {name} {blows} times.")
        } else {
            format!("These are the odds of one member's blow. The swarm has {blows} members.")
        };
        let weighted = format!("Between formations, this blow counts {weight} times.");
        let counts = [(*blows > 1).then_some(several), (*weight > 1).then_some(weighted)];
        counts.into_iter().flatten().chain(self.notes.iter().cloned()).chain(self.trigger_note())
    }
}

fn steps(forecast: &Forecast) -> Option<Section> {
    let ledger = &forecast.ledger;
    let steps = [
        ("  Distance or a vital part", i32::from(ledger.steps)),
        ("  Armour", -i32::from(ledger.armour_steps)),
        ("  Burst, if anything is left", i32::from(ledger.burst)),
    ];
    let rows = steps.into_iter().filter(|(_, steps)| *steps != 0);
    let rows = rows.map(|(name, steps)| [name.to_owned(), format!("{steps:+}")]);
    Section::new("", &["Category", ">Steps"]).rows(rows).unless_empty()
}

fn others(targets: &[TargetOdds]) -> Option<Section> {
    let row = |TargetOdds { name, forecast, out }: &TargetOdds| {
        [name.clone(), percent(forecast.odds.hit), percent(1.0 - forecast.odds.nothing), percent(*out)]
    };
    Section::new("", &["Also reached", ">Hit", ">Harmed", ">Out"]).rows(targets.iter().map(row)).unless_empty()
}
