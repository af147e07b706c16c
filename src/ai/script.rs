//! Plays a designer's priority list: the first rule that holds and can be carried out.

use super::analysis::ScenarioAnalysis;
use super::destination::Destination;
use super::navigator::{Navigator, foes_within, is_crowded};
use super::tactician::Tactician;
use crate::battle::{Among, Approach, Command, EvalContext, Mark, Presence, Spot, Turn};
use crate::effect::{Condition, Filter, Pick, Ranking, Rule, ScriptAction, Selector};
use crate::map::{Movement, TieBreaker};
use crate::rules::Stance;
use crate::scenario::{TacticianParams, UnitId};

/// A pick among more than so many units ranks only the nearest, since it is made on every turn of every unit.
const MAX_RANKED: usize = 256;
const NEAREST_RANKED: usize = 64;

pub(super) fn decide(rules: &[Rule], turn: &mut Turn, tactician: &mut Tactician, navigator: &mut Navigator) -> Command {
    let (view, unit) = (turn.view, turn.unit);
    let taunter = view.taunter(unit);
    for rule in rules {
        let target = match pick_of(&rule.action) {
            Some(pick) => {
                match choose(pick, taunter.filter(|_| is_aimed(&rule.action)), turn, tactician.analysis(view.scenario))
                {
                    None => continue,
                    target => target,
                }
            }
            None if is_crowded(view, unit) && rule.when == Condition::ALWAYS => None,
            None => nearest_foe(turn),
        };
        if !rule.when.holds(&EvalContext::of(view, unit, target)) {
            continue;
        }
        if rule.action == ScriptAction::Auto {
            return tactician.decide(turn, TacticianParams::default(), navigator);
        }
        let is_for_any_foe = pick_of(&rule.action)
            .is_some_and(|pick| pick.ranking == Ranking::Nearest && pick.among.0 == [Filter::Enemies]);
        let mut walker = Walker { navigator, analysis: tactician.analysis(view.scenario), is_for_any_foe };
        if let Some(command) = carry_out(&rule.action, target, turn, &mut walker) {
            return command;
        }
    }
    turn.rest_or_end()
}

fn pick_of(action: &ScriptAction) -> Option<&Pick> {
    match action {
        ScriptAction::Attack(_, pick)
        | ScriptAction::Manoeuvre(_, pick)
        | ScriptAction::CalledShot(_, pick)
        | ScriptAction::Cast(_, pick)
        | ScriptAction::Use(_, pick) => Some(pick),
        ScriptAction::Bash(pick) | ScriptAction::Approach(pick) => Some(pick),
        _ => None,
    }
}

/// Whether a taunt bears on its target.
fn is_aimed(action: &ScriptAction) -> bool {
    !matches!(action, ScriptAction::Approach(_))
}

fn nearest_foe(turn: &mut Turn) -> Option<UnitId> {
    let (view, unit) = (turn.view, turn.unit);
    if is_crowded(view, unit) {
        let nearest =
            EvalContext::of(view, unit, None).nearest(&Selector(vec![Filter::Enemies]), Among::Standing, 1, |_| true);
        return turn.rng.least(nearest.into_iter()).map(|(foe, _)| foe);
    }
    turn.rng.least(view.foes(unit).map(|foe| (foe, view.gap(unit, foe)))).map(|(foe, _)| foe)
}

/// Among equals the nearest is taken, and then the dice decide. A `taunter` is the only enemy to choose from.
fn choose(pick: &Pick, taunter: Option<UnitId>, turn: &mut Turn, analysis: &ScenarioAnalysis) -> Option<UnitId> {
    let (view, unit) = (turn.view, turn.unit);
    let context = EvalContext::of(view, unit, None);
    let is_there = |&other: &UnitId| match view.presence(other) {
        Presence::Standing if taunter.is_some() && view.is_hostile(unit, other) => taunter == Some(other),
        Presence::Standing => view.knows(view.alliance(unit), other),
        Presence::Dying => !view.is_hostile(unit, other),
        _ => false,
    };
    let rank = |other: UnitId| {
        let (gap, rating) = (view.gap(unit, other), *analysis.ratings.of(other, view));
        let health = view.health(other).share_left() as f32;
        let measure = match pick.ranking {
            Ranking::Nearest => 0.0,
            Ranking::Farthest => -(gap as f32),
            Ranking::Weakest => health,
            Ranking::Strongest => -health * rating.worth,
            Ranking::MostDangerous => -rating.turn,
        };
        (other, ((measure * 1e4) as i64, gap))
    };
    let among = if pick.among.0.contains(&Filter::Enemies) { Among::Standing } else { Among::OnMap };
    let all = || context.select(&pick.among, among).filter(is_there);
    let is_nearest = pick.ranking == Ranking::Nearest;
    let best = if is_crowded(view, unit) && (is_nearest || all().nth(MAX_RANKED).is_some()) {
        let count = if is_nearest { 1 } else { NEAREST_RANKED };
        let nearest = context.nearest(&pick.among, among, count, |other| is_there(&other));
        turn.rng.least(nearest.into_iter().map(|(other, _)| rank(other)))
    } else {
        turn.rng.least(all().map(rank))
    };
    best.map(|(other, _)| other)
}

fn carry_out(action: &ScriptAction, target: Option<UnitId>, turn: &mut Turn, walker: &mut Walker) -> Option<Command> {
    let (view, unit) = (turn.view, turn.unit);
    let (defs, reach) = (view.defs(), view.held(unit).weapon.reach);
    let command = match action {
        ScriptAction::Attack(style, _) => {
            return walker.close_in(Command::Attack(target?, *style), target?, reach, turn);
        }
        ScriptAction::Manoeuvre(kind, _) => {
            return walker.close_in(Command::Manoeuvre(target?, *kind), target?, 1, turn);
        }
        ScriptAction::Bash(_) => return walker.close_in(Command::Bash(target?), target?, 1, turn),
        ScriptAction::CalledShot(name, _) => {
            let part = view.variant(target?).parts.iter().position(|part| part.name == *name);
            let spot = part.map(|part| Spot::Part(part as u8)).or((name == "shield").then_some(Spot::Shield));
            return walker.close_in(
                Command::CalledShot(
                    target?,
                    spot.filter(|&spot| target.is_some_and(|target| view.offers(target, spot)))?,
                ),
                target?,
                reach,
                turn,
            );
        }
        ScriptAction::Cast(ability, _) => {
            return walker.close_in(
                Command::Cast(*ability, Mark::Unit(target?)),
                target?,
                defs.abilities[ability.index()].range.unwrap_or(1),
                turn,
            );
        }
        ScriptAction::Use(item, _) if !view.inventory(unit).belt.contains(item) => Command::Unpack(*item),
        ScriptAction::Use(item, _) => {
            return walker.close_in(
                Command::Use(*item, Mark::Unit(target?)),
                target?,
                defs.items[item.index()].range.unwrap_or(1),
                turn,
            );
        }
        ScriptAction::Operate(name) => {
            let named = view
                .spatial
                .objects
                .iter()
                .copied()
                .filter(|&object| view.scenario.entry(object).given_name == Some(*name));
            let object = named.min_by_key(|&object| view.gap(unit, object))?;
            return walker.close_in(Command::Operate(object), object, 1, turn);
        }
        ScriptAction::Approach(_) => return walker.walk(Destination::Unit(target?), 1, None, turn),
        ScriptAction::MoveTo(zone) if view.is_in(unit, view.cell(unit), *zone) => return None,
        ScriptAction::MoveTo(zone) => {
            return walker.walk(Destination::Zone(*zone), 0, None, turn);
        }
        ScriptAction::Flee if turn.check(Command::Flee).is_err() => {
            let reach = u32::from(view.variant(unit).footprint.hexes().len() > 1);
            return walker.walk(Destination::Edge, reach, Some(Command::Flee), turn);
        }
        ScriptAction::Flee => Command::Flee,
        ScriptAction::Retreat => return retreat(turn),
        ScriptAction::Wield(weapon) => Command::Wield(*weapon),
        ScriptAction::Tactic(order) => Command::Order(*order),
        ScriptAction::Stance(Stance::Defend) => Command::Defend,
        ScriptAction::Stance(_) => Command::Dodge,
        ScriptAction::Overwatch => Command::Overwatch,
        ScriptAction::Delay => Command::Delay,
        ScriptAction::Search => Command::Search,
        ScriptAction::Rest => Command::Rest,
        ScriptAction::Wait | ScriptAction::Auto => Command::EndTurn,
    };
    turn.check(command).is_ok().then_some(command)
}

/// What one rule needs for finding its way.
struct Walker<'a> {
    navigator: &'a mut Navigator,
    analysis: &'a ScenarioAnalysis,
    /// Whether its target is just the nearest enemy, so that in a crowd it may go as the other policies do.
    is_for_any_foe: bool,
}

impl Walker<'_> {
    /// Gives the command, or walks up first if distance is all that is wrong with it.
    fn close_in(&mut self, command: Command, target: UnitId, reach: u32, turn: &mut Turn) -> Option<Command> {
        use crate::battle::Refusal::{OutOfReach, OutOfSight};
        match turn.check(command) {
            Ok(()) => Some(command),
            Err(OutOfReach { .. } | OutOfSight) if turn.view.turn_of(turn.unit).moved == 0 => {
                self.walk(Destination::Unit(target), reach, Some(command), turn)
            }
            Err(_) => None,
        }
    }

    /// Goes as far toward the goals as it can, and does `then` if that is legal there. Else the list is read again.
    fn walk(&mut self, to: Destination, reach: u32, then: Option<Command>, turn: &mut Turn) -> Option<Command> {
        let (view, unit) = (turn.view, turn.unit);
        if view.check_mobile(unit).is_err() {
            return turn.check(Command::StandUp).is_ok().then_some(Command::StandUp);
        }
        let approach = self.approach(to, reach, turn)?;
        // One who would drop from tiredness on the way leaves the turn to a later rule, or rests.
        let needed = view.rules().move_energy.times(approach.cost.min(view.speed_left(unit)));
        let leg = approach.leg.filter(|_| view.energy(unit) >= needed.min(view.full_energy(unit)))?;
        turn.then[0] = then;
        Some(Command::Move(view.board().coord(leg.cell)))
    }

    fn approach(&mut self, to: Destination, reach: u32, turn: &mut Turn) -> Option<Approach> {
        let (view, unit) = (turn.view, turn.unit);
        if is_crowded(view, unit) && view.variant(unit).movement != Movement::Teleport {
            return match view.range_left(unit) {
                0 => None,
                _ if self.is_for_any_foe => self.navigator.approach(turn, reach),
                _ => self.navigator.places.approach(turn, to, reach),
            };
        }
        let goals = |goals: &mut Vec<_>| match to {
            Destination::Unit(other) => goals.extend(view.body(other).cells()),
            Destination::Zone(zone) => goals.extend(view.scenario.zones[zone.index()].cells.iter()),
            Destination::Edge => goals.extend(&self.analysis.edges),
        };
        view.approach_any(unit, goals, reach, view.range_left(unit), turn.pathfinder, turn.rng)
    }
}

/// Goes to the place within one move that is farthest from the nearest foe, if that is farther than now.
fn retreat(turn: &mut Turn) -> Option<Command> {
    let (view, unit) = (turn.view, turn.unit);
    view.check_mobile(unit).ok()?;
    let mut near = Vec::new();
    if is_crowded(view, unit) {
        // No foe beyond this can be the nearest after one move.
        let radius = view.gap(unit, nearest_foe(turn)?) + 2 * view.range_left(unit);
        foes_within(view, unit, view.cell(unit), radius, |foe, _| near.push(foe));
    }
    let clearance = |cell| {
        let gap = |foe| view.board().gap(view.body_at(unit, cell), view.body(foe));
        near.iter().copied().map(gap).min().or_else(|| view.foes(unit).map(gap).min())
    };
    let mut best = (clearance(view.cell(unit))?, u32::MAX, view.cell(unit));
    if view.plans_cautiously(unit) {
        // A flood would go straight through zones of control.
        let near = view.board().disc(view.cell(unit), view.range_left(unit));
        for cell in near.filter(|&cell| view.variant(unit).nav.grid.fits(cell)) {
            let place = (clearance(cell).unwrap_or(0), turn.rng.number() / 2, cell);
            if place > best && turn.check(Command::Move(view.board().coord(cell))).is_ok() {
                best = place;
            }
        }
    } else {
        turn.pathfinder.flood(&view.path_query(unit), view.range_left(unit), |step| {
            best = best.max((clearance(step.cell).unwrap_or(0), turn.rng.number() / 2, step.cell));
        });
    }
    (best.2 != view.cell(unit)).then(|| Command::Move(view.board().coord(best.2)))
}
