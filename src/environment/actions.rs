//! A number for every command that a scenario's units could be offered.

use serde::Serialize;

use crate::battle::{Mark, Spot, Targets};
use crate::rules::{Manoeuvre, Order, Style, Tactic};
use crate::scenario::{AbilityDef, Aim, CompiledScenario, Mode, UnitVariant};
use crate::{Command, Coord, Direction, Scenario};

/// The actions of a scenario. A number means the same command in every battle, set-up and turn.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ActionSpace {
    /// How many there are.
    pub count: usize,
    /// In the order of their numbers. One that the scenario cannot use has no actions.
    pub families: Vec<ActionFamily>,
}

/// The actions of one kind of command, as an array with the last index changing fastest.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ActionFamily {
    /// Such as `attack`.
    pub name: &'static str,
    /// The number of its first action.
    pub start: usize,
    /// The array's size along each index.
    pub shape: Vec<usize>,
}

macro_rules! families {
    ($($family:ident $name:literal,)+) => {
        #[derive(Clone, Copy)]
        enum Family { $($family),+ }

        const FAMILIES: &[(Family, &str)] = &[$((Family::$family, $name)),+];
    };
}

families! {
    EndTurn "end_turn",
    Rest "rest",
    Defend "defend",
    Dodge "dodge",
    PartialDodge "partial_dodge",
    PickUp "pick_up",
    StandUp "stand_up",
    LetGo "let_go",
    BreakFree "break_free",
    Search "search",
    Flee "flee",
    Overwatch "overwatch",
    Delay "delay",
    Move "move",
    Attack "attack",
    Advance "advance",
    Bash "bash",
    Manoeuvre "manoeuvre",
    CalledShot "called_shot",
    Several "several",
    Parry "parry",
    Operate "operate",
    Blast "blast",
    Tactic "tactic",
    NoTactic "no_tactic",
    Order "order",
    Face "face",
    Wield "wield",
    Mode "mode",
    CastOnUnit "cast_on_unit",
    CastOnHex "cast_on_hex",
    UseOnUnit "use_on_unit",
    UseOnHex "use_on_hex",
    Unpack "unpack",
}

impl ActionSpace {
    pub(super) fn new(scenario: &Scenario) -> Self {
        let setups = scenario.compiled_setups();
        let mut space = Self { count: 0, families: Vec::new() };
        for &(family, name) in FAMILIES {
            let widest = |a: Vec<usize>, b: Vec<usize>| a.into_iter().zip(b).map(|(a, b)| a.max(b)).collect();
            let shape = setups.iter().map(|setup| shape(family, setup)).reduce(widest).unwrap_or_default();
            let start = space.count;
            space.count += shape.iter().product::<usize>();
            space.families.push(ActionFamily { name, start, shape });
        }
        space
    }

    /// The number of a command of those that [`Battle::legal_commands`](crate::Battle::legal_commands) lists.
    #[inline]
    pub(super) fn number(&self, command: Command) -> Option<usize> {
        let at = |family: Family, indices: &[usize]| {
            let ActionFamily { start, shape, .. } = &self.families[family as usize];
            let step = |offset, (&index, &size)| (index < size).then(|| offset * size + index);
            Some(start + indices.iter().zip(shape).try_fold(0, step)?)
        };
        let aimed = |on_unit, on_hex, which, mark| match mark {
            Mark::Unit(unit) => at(on_unit, &[which, unit.index()]),
            Mark::Hex(hex) => at(on_hex, &[which, hex.row.into(), hex.column.into()]),
        };
        let place = |hex: Coord| [hex.row.into(), hex.column.into()];
        match command {
            Command::EndTurn => at(Family::EndTurn, &[]),
            Command::Rest => at(Family::Rest, &[]),
            Command::Defend => at(Family::Defend, &[]),
            Command::Dodge => at(Family::Dodge, &[]),
            Command::PartialDodge => at(Family::PartialDodge, &[]),
            Command::PickUp => at(Family::PickUp, &[]),
            Command::StandUp => at(Family::StandUp, &[]),
            Command::LetGo => at(Family::LetGo, &[]),
            Command::BreakFree => at(Family::BreakFree, &[]),
            Command::Search => at(Family::Search, &[]),
            Command::Flee => at(Family::Flee, &[]),
            Command::Overwatch => at(Family::Overwatch, &[]),
            Command::Delay => at(Family::Delay, &[]),
            Command::Move(hex) => at(Family::Move, &place(hex)),
            Command::Attack(unit, style) => at(Family::Attack, &[unit.index(), usize::from(style == Style::Strong)]),
            Command::Advance(unit) => at(Family::Advance, &[unit.index()]),
            Command::Bash(unit) => at(Family::Bash, &[unit.index()]),
            Command::Manoeuvre(unit, manoeuvre) => at(Family::Manoeuvre, &[unit.index(), manoeuvre as usize]),
            Command::CalledShot(unit, spot) => at(Family::CalledShot, &[unit.index(), spot_index(spot)]),
            Command::Several(targets) => {
                let (first, others) = targets.as_slice().split_first()?;
                at(Family::Several, &[first.index(), others.len()])
            }
            Command::Parry(unit, points) => at(Family::Parry, &[unit.index(), points.checked_sub(1)?.into()]),
            Command::Operate(object) => at(Family::Operate, &[object.index()]),
            Command::Blast(hex) => at(Family::Blast, &place(hex)),
            Command::Tactic(tactic) if !tactic.moves_points() => at(Family::NoTactic, &[]),
            Command::Tactic(tactic) => at(Family::Tactic, &tactic_indices(tactic)?),
            Command::Order(order) => at(Family::Order, &[order as usize]),
            Command::Face(direction) => at(Family::Face, &[direction as usize]),
            Command::Wield(weapon) => at(Family::Wield, &[weapon.index()]),
            Command::Mode(mode) => at(Family::Mode, &[mode.into()]),
            Command::Cast(ability, mark) => aimed(Family::CastOnUnit, Family::CastOnHex, ability.index(), mark),
            Command::Use(item, mark) => aimed(Family::UseOnUnit, Family::UseOnHex, item.index(), mark),
            Command::Unpack(item) => at(Family::Unpack, &[item.index()]),
        }
    }
}

/// What one set-up needs of a family.
fn shape(family: Family, setup: &CompiledScenario) -> Vec<usize> {
    let (defs, units) = (&setup.defs, setup.roster.len());
    let (rows, columns) = (setup.board.height().into(), setup.board.width().into());
    let variants = || setup.roster.iter().flat_map(|entry| entry.variants.iter());
    let most = |of: &dyn Fn(&UnitVariant) -> usize| variants().map(of).max().unwrap_or(0);
    let of_modes = |of: fn(&Mode) -> usize| defs.weapons.iter().flat_map(|weapon| &weapon.modes).map(of).max();
    // Up to the last that is aimed in that way.
    let aimed = |all: &[AbilityDef], at_hex: bool| {
        all.iter().rposition(|ability| (ability.aim == Aim::Hex) == at_hex).map_or(0, |last| last + 1)
    };
    match family {
        Family::EndTurn
        | Family::Rest
        | Family::Defend
        | Family::Dodge
        | Family::PartialDodge
        | Family::PickUp
        | Family::StandUp
        | Family::LetGo
        | Family::BreakFree
        | Family::Search
        | Family::Flee
        | Family::Overwatch
        | Family::Delay
        | Family::NoTactic => vec![],
        Family::Move => vec![rows, columns],
        Family::Attack => vec![units, 2],
        Family::Advance | Family::Bash | Family::Operate => vec![units],
        Family::Manoeuvre => vec![units, Manoeuvre::NAMES.len()],
        Family::CalledShot => vec![units, 1 + 2 * most(&|variant| variant.parts.len())],
        // Two weapons are a burst of two.
        Family::Several => vec![units, of_modes(|mode| mode.burst.into()).unwrap_or(0).clamp(2, Targets::MOST)],
        Family::Parry => {
            let points = |variant: &UnitVariant| variant.fighter.attack.iter().map(|attack| attack.0 / 10).max();
            vec![units, most(&|variant| points(variant).unwrap_or(0).max(0) as usize)]
        }
        Family::Blast if of_modes(|mode| mode.blast.is_some().into()) == Some(1) => vec![rows, columns],
        Family::Blast => vec![0, 0],
        Family::Tactic => {
            let points = |ranged| most(&|variant| Tactic::allowance(ranged, &variant.skills).into());
            vec![points(false).max(points(true)), 2, 3]
        }
        Family::Order => vec![Order::NAMES.len()],
        Family::Face => vec![Direction::ALL.len()],
        Family::Wield => vec![defs.weapons.len()],
        Family::Mode => vec![defs.weapons.iter().map(|weapon| weapon.modes.len()).max().unwrap_or(0)],
        Family::CastOnUnit => vec![aimed(&defs.abilities, false), units],
        Family::CastOnHex => vec![aimed(&defs.abilities, true), rows, columns],
        Family::UseOnUnit => vec![aimed(&defs.items, false), units],
        Family::UseOnHex => vec![aimed(&defs.items, true), rows, columns],
        Family::Unpack => vec![defs.items.len()],
    }
}

/// The shield, and then each part and its armour.
fn spot_index(spot: Spot) -> usize {
    match spot {
        Spot::Shield => 0,
        Spot::Part(part) => 1 + 2 * usize::from(part),
        Spot::Armour(part) => 2 + 2 * usize::from(part),
    }
}

/// The points less 1; from Attack or from Defence; and to the other of those, to Might or to initiative.
fn tactic_indices(tactic: Tactic) -> Option<[usize; 3]> {
    let points = tactic.attack.min(tactic.defence).unsigned_abs().checked_sub(1)?;
    let to = [tactic.attack.max(tactic.defence) > 0, tactic.might > 0, tactic.initiative > 0];
    Some([points.into(), usize::from(tactic.defence < 0), to.iter().position(|&gains| gains)?])
}
