//! Answers to a player's questions on what to do. None of them changes the game.

use std::collections::BTreeMap;

use super::Game;
use super::abilities::describe;
use super::game::ZONE_OF_CONTROL;
use crate::battle::{Forecast, Mark, Refusal, UnitCard};
use crate::narration::{
    Names, StyledLine, TextStyle, command_text, counted, ledger_lines, opposed_line, place, styled,
};
use crate::render::text::battle::{health, odds_line};
use crate::rules::Style;
use crate::scenario::CompiledScenario;
use crate::{Command, Coord, UnitId};

/// The most entries in any list.
const MAX_LISTED: usize = 12;

/// The unit or the hex that a command is aimed at.
pub(super) fn mark_of(command: Command) -> Option<Mark> {
    match command {
        Command::Move(at) | Command::Blast(at) => Some(Mark::Hex(at)),
        Command::Attack(unit, _)
        | Command::Advance(unit)
        | Command::CalledShot(unit, _)
        | Command::Manoeuvre(unit, _)
        | Command::Bash(unit)
        | Command::Parry(unit, _)
        | Command::Operate(unit) => Some(Mark::Unit(unit)),
        Command::Several(targets) => targets.as_slice().first().copied().map(Mark::Unit),
        Command::Cast(_, mark) | Command::Use(_, mark) => Some(mark),
        _ => None,
    }
}

impl Game {
    pub(super) fn compiled(&self) -> &CompiledScenario {
        self.battle().scenario().compiled(self.battle().key().index)
    }

    pub(super) fn command_text(&self, command: Command) -> String {
        command_text(self.view(), self.view().acting.unwrap_or_default(), command)
    }

    /// What an attack would do to each target that is known.
    fn caught(&self, command: Command) -> Vec<Forecast> {
        self.known().forecast(command).into_iter().filter(|forecast| self.is_in_view(forecast.target)).collect()
    }

    /// Whom an attack is meant for, if `struck` is the guard who takes it.
    fn ward(&self, command: Command, struck: UnitId) -> Option<UnitId> {
        let Mark::Unit(target) = mark_of(command)? else { return None };
        let is_spared = || self.caught(command).iter().all(|forecast| forecast.target != target);
        (self.known().guard_of(target) == Some(struck) && is_spared()).then_some(target)
    }

    /// The odds on each target that is known, with its ledger or without. Empty unless it is a legal attack.
    pub(super) fn odds(&self, command: Command, has_ledger: bool) -> Vec<StyledLine> {
        let (forecasts, mut lines) = (self.caught(command), Vec::new());
        for forecast in &forecasts {
            let names = Names::of(self.view());
            let ward = self.ward(command, forecast.target).map(|ward| styled![names.unit(ward), ", guarded by "]);
            lines.push(styled![ward.unwrap_or_default(), odds_line(names, forecast)]);
            let ledger =
                ledger_lines(&forecast.ledger).into_iter().chain(forecast.opposed.as_ref().and_then(opposed_line));
            lines.extend(ledger.filter(|_| has_ledger).map(|line| styled!["  ", line]));
        }
        if let Some(first) = forecasts.first().filter(|_| has_ledger) {
            let wide = matches!(command, Command::Attack(_, Style::Strong)).then(|| self.compiled().rules.strong.wide);
            let wide = wide.map(|wide| format!(", and goes wide {}% of the time", wide.0)).unwrap_or_default();
            lines.push(format!("It costs {} energy{wide}.", first.energy).into());
            lines.extend(self.omitted_triggers(command, &forecasts));
        }
        lines
    }

    /// A preview of a command: its odds, or else its purpose.
    pub(super) fn preview(&self, command: Command) -> Vec<StyledLine> {
        if let Err(refusal) = self.battle().check(command) {
            return vec![self.refusal(command, refusal)];
        }
        let odds = self.odds(command, true);
        let lines = match command {
            Command::Cast(..) | Command::Use(..) => [self.purpose(command), self.aim_lines(command), odds].concat(),
            _ if odds.is_empty() => self.purpose(command),
            _ => odds,
        };
        [self.warnings(command), lines].concat()
    }

    /// What a command that has no odds is for.
    fn purpose(&self, command: Command) -> Vec<StyledLine> {
        let compiled = self.compiled();
        let said = match command {
            Command::Move(at) if self.is_controlled(at) => {
                "Goes there. A zone of control ends its move; it may still attack."
            }
            Command::Move(_) => "Goes there. With speed left, the turn goes on.",
            Command::Advance(_) => "Moves toward it, with no attack in this turn.",
            Command::Blast(_) => "It would catch nobody in view.",
            Command::Defend => "Raises Defence until its next turn, and ends this one.",
            Command::Dodge => "Raises Defence and Evasion until its next turn, and ends this one.",
            Command::PartialDodge => "Half the bonus of dodging. It may still attack, at a penalty.",
            Command::Rest => "Regains energy, as the whole of its turn.",
            Command::EndTurn => "Does nothing more in this turn.",
            Command::Parry(..) => "Moves points from Attack to Defence against that foe, until its next turn.",
            Command::Tactic(_) => "Moves those points from the next round on, until another tactic is picked.",
            Command::Order(_) => "Sets the formation's tactic until its next turn.",
            Command::Face(_) => "Turns, once a turn and for free.",
            Command::Mode(_) => "Uses the weapon in that way; once a turn and for free.",
            Command::Wield(_) | Command::PickUp | Command::StandUp => "Takes some of its speed; the turn goes on.",
            Command::LetGo => "Ends its hold.",
            Command::BreakFree => "An opposed check to get out of the grapple. It ends the turn.",
            Command::Unpack(_) => "Moves it to the belt, and ends the turn.",
            Command::Operate(_) => "Uses that object, which may take a check.",
            Command::Search => "Looks for hidden objects nearby, and ends the turn.",
            Command::Flee => "Leaves the battle. With an enemy adjacent it takes an opposed Agility check.",
            Command::Overwatch => {
                "Ends the turn. Until its next, it shoots the first enemy that moves in its range and sight, at a penalty."
            }
            Command::Delay => "Puts its turn off to the end of the round; once a round.",
            Command::Cast(ability, _) => return describe(compiled, &compiled.defs.abilities[ability.index()]),
            Command::Use(item, _) => return describe(compiled, &compiled.defs.items[item.index()]),
            _ => "It has no odds to show.",
        };
        vec![said.into()]
    }

    pub(super) fn refusal(&self, command: Command, refusal: Refusal) -> StyledLine {
        let remedy = match (command, refusal) {
            (_, Refusal::Taunted) => {
                self.taunter(self.actor_id()).map(|foe| format!(" That is {foe}.")).unwrap_or_default()
            }
            (_, Refusal::Disabled) => " `options` lists what it may do.".to_owned(),
            (Command::Attack(target, _), _) if self.legal().contains(&Command::Advance(target)) => {
                format!(" `{}` goes toward it.", self.command_text(Command::Advance(target)))
            }
            (Command::Move(_), Refusal::TooFar { .. }) => " `moves` lists where it can go.".to_owned(),
            _ => String::new(),
        };
        styled![TextStyle::Harm.on("Refused"), format!(" `{}`: {refusal}.{remedy}", self.command_text(command))]
    }

    /// What the AI would do in this turn, and the odds if it begins with an attack.
    pub(super) fn hint(&self, plan: &[Command]) -> Vec<StyledLine> {
        let commands = plan.iter().map(|&command| TextStyle::Strong.on(self.command_text(command)));
        let odds = plan.first().map(|&first| self.odds(first, false)).unwrap_or_default();
        [vec![styled!["The AI would: ", StyledLine::join(commands, ", then ")]], odds].concat()
    }

    /// The attack that a player most likely means on a unit: from where it stands, or after advancing.
    pub(super) fn plain_attack(&self, target: UnitId) -> Option<Command> {
        let attacks = [Command::Attack(target, Style::Normal), Command::Advance(target)];
        attacks.into_iter().find(|command| self.legal().contains(command))
    }

    /// The odds of each plain attack that can be made in this turn, the nearest first. In full, strong
    /// attacks are there too, and so are the odds on whoever else an attack would catch.
    pub(super) fn openings(&self, in_full: bool) -> Vec<StyledLine> {
        let attacks = self.foes().into_iter().take(MAX_LISTED).flat_map(|(_, foe)| {
            [self.plain_attack(foe.id), in_full.then_some(Command::Attack(foe.id, Style::Strong))]
        });
        let names = Names::of(self.view());
        let lines = attacks.flatten().flat_map(|command| {
            let verb = self.command_text(command).split(' ').next().unwrap_or_default().to_owned();
            let lead = move |place| if place == 0 { format!("{verb} ") } else { "  and ".to_owned() };
            let mut odds = self.odds(command, false);
            if let Some(first) = odds.first_mut().filter(|_| !self.warnings(command).is_empty()) {
                first.push(TextStyle::Harm.on("; the way there draws a reaction"));
            }
            if !in_full && odds.len() > 1 {
                let others =
                    StyledLine::join(self.caught(command).iter().skip(1).map(|it| names.unit(it.target)), ", ");
                odds.splice(1.., [others]);
            }
            odds.into_iter().enumerate().map(move |(place, line)| styled![lead(place), line])
        });
        lines.collect()
    }

    pub(super) fn nearest(&self, with_health: bool) -> Vec<StyledLine> {
        let line = |(distance, foe): (u32, &UnitCard)| {
            let at = foe.state.hexes.first().map(|&at| place(at)).unwrap_or_default();
            let away = format!(" at {at}, {} away", counted(distance, "hex"));
            let health = with_health.then(|| styled![": ", health(foe, &foe.state)]);
            styled![Names::of(self.view()).unit(foe.id), away, health.unwrap_or_default()]
        };
        let lines: Vec<_> = self.foes().into_iter().take(MAX_LISTED).map(line).collect();
        if lines.is_empty() { vec!["No enemy is in view.".into()] } else { lines }
    }

    pub(super) fn moves(&self) -> Vec<StyledLine> {
        let mut rows = BTreeMap::<u16, Vec<Coord>>::new();
        for command in self.legal() {
            if let Command::Move(at) = *command {
                rows.entry(at.row).or_default().push(at);
            }
        }
        if rows.is_empty() {
            return vec!["It cannot move.".into()];
        }
        let line = |mut row: Vec<Coord>| {
            row.sort_unstable_by_key(|at| (at.row, at.column));
            StyledLine::join(row.into_iter().map(place), "  ")
        };
        let reached: Vec<Coord> = rows.values().flatten().copied().collect();
        let among = |test: &dyn Fn(Coord) -> bool| reached.iter().copied().filter(|&at| test(at)).collect::<Vec<_>>();
        let kinds = [
            ("Draws a strike, a shot or a trigger", self.risky_hexes()),
            ("In a zone of control", among(&|at| self.is_controlled(at))),
            ("Marked", among(&|at| self.view().marks.iter().any(|mark| mark.hexes.contains(&at)))),
        ];
        let kinds = kinds.into_iter().filter(|(_, hexes)| !hexes.is_empty());
        let kinds = kinds.map(|(kind, hexes)| {
            let listed = match among(&|at| !hexes.contains(&at)) {
                others if others.is_empty() => "all".into(),
                others if others.len() < hexes.len() => styled!["all but ", line(others)],
                _ => line(hexes),
            };
            styled![TextStyle::Harm.on(kind), ": ", listed]
        });
        rows.into_values().map(line).chain(kinds).collect()
    }

    fn is_controlled(&self, at: Coord) -> bool {
        self.view().map.zones.iter().any(|zone| zone.name == ZONE_OF_CONTROL && zone.hexes.contains(&at))
    }

    /// The name of the only enemy that a unit may aim at, if it is in view.
    pub(super) fn taunter(&self, unit: UnitId) -> Option<StyledLine> {
        let taunter = self.battle().taunter_of(unit).filter(|&foe| self.is_in_view(foe))?;
        Some(Names::of(self.view()).unit(taunter))
    }

    /// A line for each verb, with the first few things that it can be done to.
    pub(super) fn options(&self) -> Vec<StyledLine> {
        const MAX_EXAMPLES: usize = 6;
        let mut families: Vec<(String, Vec<String>)> = Vec::new();
        for &command in self.legal() {
            let words = self.command_text(command);
            let family = match command {
                Command::Cast(ability, _) => self.command_text(Command::Cast(ability, Mark::Unit(self.actor_id()))),
                Command::Use(item, _) => self.command_text(Command::Use(item, Mark::Unit(self.actor_id()))),
                _ => words.split(' ').next().unwrap_or_default().to_owned(),
            };
            let rest = words.strip_prefix(&family).unwrap_or_default().trim().to_owned();
            match families.iter_mut().find(|(known, _)| *known == family) {
                Some((_, rests)) => rests.push(rest),
                None => families.push((family, vec![rest])),
            }
        }
        let (bare, aimed): (Vec<_>, Vec<_>) = families.into_iter().partition(|(_, rests)| *rests == [""]);
        let aimed = aimed.into_iter().map(|(family, rests)| {
            let more = rests.len().saturating_sub(MAX_EXAMPLES);
            let more = if more > 0 { format!(", and {more} more") } else { String::new() };
            let examples = rests.iter().take(MAX_EXAMPLES).map(|rest| if rest.is_empty() { "on me" } else { rest });
            styled![TextStyle::Strong.on(family), " ", StyledLine::join(examples, " | "), more]
        });
        aimed.chain([StyledLine::join(bare.into_iter().map(|(verb, _)| TextStyle::Strong.on(verb)), ", ")]).collect()
    }

    fn actor_id(&self) -> UnitId {
        self.view().acting.unwrap_or_default()
    }
}
