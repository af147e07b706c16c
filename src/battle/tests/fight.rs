//! The helper that every test here goes through, and the names that they all use.

pub(super) use crate::battle::Command::*;
use crate::battle::{Battle, BattleKey, Targets, UnitState, Verdict};
pub(super) use crate::battle::{Command, Event, Manner, Mark, Presence, Refusal};
use crate::effect::AbilityId;
use crate::map::Coord;
use crate::rules::{Health, Ledger, Style};
use crate::scenario::{Scenario, UnitId};

/// Units by their place: Red's, then Blue's, then the scenery.
pub(super) const A: UnitId = UnitId(0);
pub(super) const B: UnitId = UnitId(1);
pub(super) const C: UnitId = UnitId(2);
pub(super) const D: UnitId = UnitId(3);
pub(super) const E: UnitId = UnitId(4);

pub(super) const UNHURT: [u8; 4] = [0; 4];
pub(super) const LIGHT: [u8; 4] = [1, 0, 0, 0];
pub(super) const MEDIUM: [u8; 4] = [0, 1, 0, 0];
pub(super) const SERIOUS: [u8; 4] = [0, 0, 1, 0];

pub(super) fn at(column: u16, row: u16) -> Coord {
    Coord::new(column, row)
}

pub(super) fn hit(target: UnitId) -> Command {
    Attack(target, Style::Normal)
}

pub(super) fn smash(target: UnitId) -> Command {
    Attack(target, Style::Strong)
}

pub(super) fn several(targets: &[UnitId]) -> Command {
    Several(Targets::new(targets).unwrap())
}

/// The scenario's first ability, at a unit.
pub(super) fn cast(target: UnitId) -> Command {
    Cast(AbilityId(0), Mark::Unit(target))
}

/// The same at a hex.
pub(super) fn cast_at(column: u16, row: u16) -> Command {
    Cast(AbilityId(0), Mark::Hex(at(column, row)))
}

/// One point of damage, or a Light wound, with no dice.
pub(super) const PRICK: &str = "Damage(damage: Light, roll: false)";
/// The fields of a formation of three hexes and 40 points. The two units after it are its members.
pub(super) const FOUR_MEN: &str = "formation: [(species: man, count: 4)]";

/// A battle whose every command and roll a test gives.
pub(super) struct Fight {
    pub battle: Battle,
    /// What came of the last command.
    pub events: Vec<Event>,
}

impl Fight {
    /// `setting` is laid over an open field of 26 by 9. Each unit is its fields; unless they say
    /// otherwise it is a man with no skills, who hits on 10 and gains a category on a damage roll of 15,
    /// and acts in the order given.
    #[track_caller]
    pub(super) fn new(setting: &str, red: &[&str], blue: &[&str]) -> Self {
        Self::of(&Self::scenario("", setting, red, blue), 0)
    }

    /// Two who stand side by side, at (4, 4) and (5, 4).
    #[track_caller]
    pub(super) fn pair(setting: &str, red: &str, blue: &str) -> Self {
        Self::new(setting, &[&format!("at: (4, 4), {red}")], &[&format!("at: (5, 4), {blue}")])
    }

    #[track_caller]
    pub(super) fn scenario(include: &str, setting: &str, red: &[&str], blue: &[&str]) -> Scenario {
        let mut scores = (0..100).rev();
        let [red, blue] = [red, blue].map(|units| {
            let entries = units.iter().zip(&mut scores).map(|(fields, score)| {
                let initiative = format!("initiative: Fixed({score}),");
                let is_own = fields.contains("initiative: R") || fields.contains("initiative: F");
                let initiative = if is_own || fields.contains("formation:") { "" } else { &initiative };
                let species = if fields.contains("species:") { "" } else { "species: man," };
                format!("({species} {initiative} {fields}),")
            });
            entries.collect::<String>()
        });
        let text = format!(
            r#"(
                include: [{include}],
                map: Rect(width: 26, height: 9),
                weapons: {{"sword": (damage: Medium), "bow": (damage: Medium, range: 30), "doom": (damage: Lethal)}},
                armours: {{"mail": ()}},
                species: {{"man": ()}},
                sides: [(name: "Red", units: [{red}]), (name: "Blue", units: [{blue}])],
                setups: {{"test": ({setting})}},
            )"#
        );
        Scenario::parse(&text).unwrap()
    }

    pub(super) fn of(scenario: &Scenario, index: u64) -> Self {
        let mut battle = Battle::new(scenario, BattleKey { seed: 1, index });
        Self { events: battle.take_events(), battle }
    }

    /// Gives a legal command. Just these dice must be rolled before someone next has to choose.
    #[track_caller]
    pub(super) fn roll(&mut self, command: Command, dice: &str) -> &mut Self {
        self.battle.load_dice(dice);
        self.battle.command(command).unwrap();
        self.battle.load_dice("");
        self.events = self.battle.take_events();
        self
    }

    /// Gives a legal command that rolls nothing.
    #[track_caller]
    pub(super) fn act(&mut self, command: Command) -> &mut Self {
        self.roll(command, "")
    }

    /// Ends so many turns.
    #[track_caller]
    pub(super) fn pass(&mut self, turns: usize) -> &mut Self {
        (0..turns).fold(self, |fight, _| fight.act(EndTurn))
    }

    #[track_caller]
    pub(super) fn refusal(&self, command: Command) -> Refusal {
        self.battle.check(command).unwrap_err()
    }

    pub(super) fn allows(&self, command: Command) -> bool {
        self.battle.check(command).is_ok()
    }

    /// The round, and whose turn it is.
    #[track_caller]
    pub(super) fn turn(&self) -> (u32, UnitId) {
        (self.battle.scene().round, self.battle.acting().unwrap())
    }

    pub(super) fn verdict(&self) -> Option<Verdict> {
        self.battle.outcome().map(|outcome| outcome.verdict)
    }

    pub(super) fn unit(&self, unit: UnitId) -> UnitState {
        self.battle.scene().units.swap_remove(unit.index()).state
    }

    pub(super) fn energy(&self, unit: UnitId) -> u32 {
        self.unit(unit).energy.0
    }

    pub(super) fn place(&self, unit: UnitId) -> Coord {
        self.unit(unit).hexes[0]
    }

    pub(super) fn presence(&self, unit: UnitId) -> Presence {
        self.unit(unit).presence
    }

    pub(super) fn statuses(&self, unit: UnitId) -> Vec<String> {
        self.unit(unit).statuses.into_iter().map(|(name, _)| name).collect()
    }

    /// The marked boxes, from Light to Lethal.
    #[track_caller]
    pub(super) fn wounds(&self, unit: UnitId) -> [u8; 4] {
        let Health::Wounds(track) = self.unit(unit).vitals.unwrap().health else { panic!("it has points") };
        track.marked
    }

    #[track_caller]
    pub(super) fn points(&self, unit: UnitId) -> u32 {
        let Health::Points(pool) = self.unit(unit).vitals.unwrap().health else { panic!("it has wounds") };
        pool.left
    }

    /// What the dice of an attack roll would have to show, in points.
    #[track_caller]
    pub(super) fn needs(&self, command: Command) -> f64 {
        f64::from(-self.battle.forecast(command)[0].ledger.attack.net().0) / 10.0
    }

    /// The lines of an attack roll, but for those that every roll has.
    #[track_caller]
    pub(super) fn lines(&self, command: Command) -> String {
        in_words(&self.battle.forecast(command)[0].ledger.attack)
    }

    #[track_caller]
    pub(super) fn damage_lines(&self, command: Command) -> String {
        in_words(&self.battle.forecast(command)[0].ledger.damage)
    }

    /// The triggers that the last command fired: each one's bearer, and the other party.
    pub(super) fn triggers(&self) -> Vec<(UnitId, UnitId)> {
        let parties =
            |event: &Event| if let Event::Triggered { unit, other, .. } = *event { Some((unit, other)) } else { None };
        self.events.iter().filter_map(parties).collect()
    }

    /// The attacks that came of the last command: who made each, on whom, and how.
    pub(super) fn attacks(&self) -> Vec<(UnitId, UnitId, Manner)> {
        let parts = |event: &Event| match *event {
            Event::Attacked { unit, target, manner, .. } => Some((unit, target, manner)),
            _ => None,
        };
        self.events.iter().filter_map(parts).collect()
    }

    /// How many events of the last command pass `test`.
    pub(super) fn told(&self, test: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| test(event)).count()
    }
}

fn in_words(ledger: &Ledger) -> String {
    let lines = ledger.lines().iter().filter(|line| !line.reason.is_basic());
    lines.map(|line| format!("{line} {:+}", line.tenths)).collect::<Vec<_>>().join(", ")
}
