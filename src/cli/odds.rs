//! `hexfray odds`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, value_parser};

use super::exit::{Failure, Status};
use super::options::{Format, ScenarioFile};
use super::output::print_result;
use crate::battle::Targets;
use crate::rules::{Energy, Manoeuvre, Order, Stance, Tenths};
use crate::study::odds::{self, Circumstance, parse_coord};
use crate::study::{AttackQuery, Duel};
use crate::{BattleKey, Coord};

/// Give the exact odds of one attack, with its ledger, or of a whole duel
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  hexfray odds scenarios/ford.ron --attacker wolf --target guard --stance defend
  hexfray odds scenarios/ford.ron --attacker guard --target troll --situation higher-ground,flank
  hexfray odds scenarios/ford.ron --attacker 'wolf 1' --target captain --from 3,4
  hexfray odds scenarios/ford.ron --attacker captain --target troll --duel")]
pub(super) struct Arguments {
    #[command(flatten)]
    scenario: ScenarioFile,
    /// A species; or a unit on the map, by its name or its place, such as 4,4
    #[arg(long, value_name = "WHO")]
    attacker: String,
    /// As --attacker. Two species meet on open ground
    #[arg(long, value_name = "WHO")]
    target: String,
    /// The chance that each species wins, as adjacent Brutes
    #[arg(long, conflicts_with = "Attack")]
    duel: bool,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    attack: Attack,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "One attack")]
struct Attack {
    /// What the attacker does
    #[arg(long, value_enum, default_value = "attack")]
    action: Action,
    /// How the target waits
    #[arg(long, value_enum, default_value = "none")]
    stance: TargetStance,
    /// Hexes between two species [default: 1, or 2 for a shot]
    #[arg(long, value_name = "HEXES", value_parser = value_parser!(u32).range(1..=500))]
    distance: Option<u32>,
    /// Any weapon of the scenario, in place of the one in hand
    #[arg(long, value_name = "NAME")]
    weapon: Option<String>,
    /// A mode of the weapon, by its surface or its number from 1
    #[arg(long, value_name = "NAME")]
    mode: Option<String>,
    /// A called shot: at a part, "shield", or a part's armour, such as "torso armour"
    #[arg(long, value_name = "PART")]
    aim: Option<String>,
    /// The attack is one of several, spread over so many targets
    #[arg(long, value_name = "N", conflicts_with = "aim")]
    #[arg(value_parser = value_parser!(u8).range(2..=Targets::MOST as i64))]
    spread: Option<u8>,
    /// Situations that apply, whatever the modules; separate them with commas
    #[arg(long = "situation", value_name = "NAME", value_parser = situation_parser(), value_delimiter = ',')]
    situations: Vec<Circumstance>,
    /// A status of the attacker; NAME=3 stacks it three times. Repeat for several
    #[arg(long = "status", value_name = "NAME[=N]", value_parser = status)]
    statuses: Vec<(String, u8)>,
    /// As --status, for the target
    #[arg(long = "target-status", value_name = "NAME[=N]", value_parser = status)]
    target_statuses: Vec<(String, u8)>,
    /// The points with which the target parries
    #[arg(long, value_name = "POINTS", value_parser = value_parser!(u32).range(1..=100))]
    parry: Option<u32>,
    /// What has been worn off the target's Defence
    #[arg(long, value_name = "POINTS", value_parser = points)]
    wear: Option<Tenths>,
    /// The hexes that the attacker has moved in this turn: for a charge, and for Pace
    #[arg(long, value_name = "HEXES", value_parser = value_parser!(u32).range(..=1_000))]
    moved: Option<u32>,
    /// The energy that the attacker has left: for Haste and Fatigue
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=10_000))]
    energy: Option<u32>,
    /// The tactic of an attacking formation
    #[arg(long, value_enum)]
    tactic: Option<Tactic>,
    /// The tactic of a formation that is attacked
    #[arg(long, value_enum, value_name = "TACTIC")]
    target_tactic: Option<Tactic>,
    /// Stand the attacker here on the scenario's map
    #[arg(long, value_name = "COLUMN,ROW", value_parser = coord)]
    from: Option<Coord>,
    /// Stand the target here on the scenario's map
    #[arg(long, value_name = "COLUMN,ROW", value_parser = coord)]
    at: Option<Coord>,
    /// Take the map's deployment from battle I of the batch
    #[arg(long, value_name = "I", default_value_t = 0)]
    battle: u64,
    /// The batch that --battle is of
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Action {
    Attack,
    Strong,
    Burst,
    Bash,
    Disarm,
    Break,
    Trip,
    Grapple,
    Precise,
    Overwatch,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum TargetStance {
    None,
    Defend,
    Dodge,
    PartialDodge,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Tactic {
    Offensive,
    Defensive,
    Charge,
    Tiring,
}

const SITUATIONS: [(&str, Circumstance); 22] = [
    ("higher-ground", Circumstance::HigherGround),
    ("partial-cover", Circumstance::PartialCover),
    ("half-cover", Circumstance::HalfCover),
    ("full-cover", Circumstance::FullCover),
    ("close-quarters", Circumstance::CloseQuarters),
    ("cramped-quarters", Circumstance::CrampedQuarters),
    ("tight-quarters", Circumstance::TightQuarters),
    ("confined-quarters", Circumstance::ConfinedQuarters),
    ("target-surprised", Circumstance::TargetSurprised),
    ("target-stunned", Circumstance::TargetStunned),
    ("target-prone", Circumstance::TargetProne),
    ("target-flying", Circumstance::TargetFlying),
    ("prone", Circumstance::Prone),
    ("off-balance", Circumstance::OffBalance),
    ("off-hand", Circumstance::OffHand),
    ("partial-dodge", Circumstance::PartialDodge),
    ("engaged", Circumstance::Engaged),
    ("lobbed", Circumstance::Lobbed),
    ("flank", Circumstance::Flank),
    ("rear", Circumstance::Rear),
    ("toward-flank", Circumstance::TowardFlank),
    ("toward-rear", Circumstance::TowardRear),
];

fn situation_parser() -> impl TypedValueParser<Value = Circumstance> {
    let find = |name: String| SITUATIONS.iter().find(|known| known.0 == name).map(|known| known.1);
    PossibleValuesParser::new(SITUATIONS.map(|(name, _)| name))
        .try_map(move |name| find(name).ok_or("no such situation"))
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let scenario = self.scenario.scenario()?;
        if self.duel {
            print_result(&Duel::new(&scenario, &self.attacker, &self.target).run()?, self.format)?;
        } else {
            let query = self.attack.apply(AttackQuery::new(&scenario, &self.attacker, &self.target))?;
            print_result(&query.run()?, self.format)?;
        }
        Ok(Status::Done)
    }
}

impl Attack {
    fn apply(self, query: AttackQuery) -> Result<AttackQuery, Failure> {
        let action = match (self.action, self.aim, self.spread) {
            (action, None, None) => action.action(),
            (Action::Attack, Some(part), _) => odds::Action::CalledShot(part),
            (Action::Attack, _, Some(targets)) => odds::Action::Spread(targets),
            _ => {
                let message = "--aim and --spread go only with `--action attack`, the default";
                return Err(Failure::Message(message.to_owned()));
            }
        };
        let mut query = query.action(action).battle(BattleKey { seed: self.seed, index: self.battle });
        query = self.stance.stance().into_iter().fold(query, AttackQuery::stance);
        query = self.distance.into_iter().fold(query, AttackQuery::distance);
        query = self.weapon.into_iter().fold(query, AttackQuery::weapon);
        query = self.mode.into_iter().fold(query, AttackQuery::mode);
        query = self.situations.into_iter().fold(query, AttackQuery::situation);
        query = self.statuses.into_iter().fold(query, |query, (name, stacks)| query.attacker_status(name, stacks));
        query = self.target_statuses.into_iter().fold(query, |query, (name, stacks)| query.target_status(name, stacks));
        query = self.parry.into_iter().fold(query, AttackQuery::parry);
        query = self.wear.into_iter().fold(query, AttackQuery::wear);
        query = self.moved.into_iter().fold(query, AttackQuery::moved);
        query = self.energy.map(Energy).into_iter().fold(query, AttackQuery::energy);
        query = self.tactic.map(Tactic::order).into_iter().fold(query, AttackQuery::attacker_order);
        query = self.target_tactic.map(Tactic::order).into_iter().fold(query, AttackQuery::target_order);
        query = self.from.into_iter().fold(query, AttackQuery::attacker_at);
        Ok(self.at.into_iter().fold(query, AttackQuery::target_at))
    }
}

fn coord(text: &str) -> Result<Coord, &'static str> {
    parse_coord(text).ok_or("write a column and a row, such as 3,4")
}

fn status(text: &str) -> Result<(String, u8), &'static str> {
    let (name, stacks) = text.rsplit_once('=').unwrap_or((text, "1"));
    let stacks = stacks.trim().parse().map_err(|_| "write a status, or a status and its stacks, such as bleeding=3")?;
    Ok((name.trim().to_owned(), stacks))
}

fn points(text: &str) -> Result<Tenths, &'static str> {
    let points = text.parse().ok().filter(|points| (0.0..=100.0).contains(points));
    points.map(|points: f64| Tenths((points * 10.0).round() as i32)).ok_or("give points from 0 to 100, such as 1.5")
}

impl Action {
    fn action(self) -> odds::Action {
        match self {
            Self::Attack => odds::Action::Normal,
            Self::Strong => odds::Action::Strong,
            Self::Burst => odds::Action::Burst,
            Self::Bash => odds::Action::Bash,
            Self::Overwatch => odds::Action::Overwatch,
            Self::Disarm => odds::Action::Manoeuvre(Manoeuvre::Disarm),
            Self::Break => odds::Action::Manoeuvre(Manoeuvre::Break),
            Self::Trip => odds::Action::Manoeuvre(Manoeuvre::Trip),
            Self::Grapple => odds::Action::Manoeuvre(Manoeuvre::Grapple),
            Self::Precise => odds::Action::Manoeuvre(Manoeuvre::Precise),
        }
    }
}

impl TargetStance {
    fn stance(self) -> Option<Stance> {
        match self {
            Self::None => None,
            Self::Defend => Some(Stance::Defend),
            Self::Dodge => Some(Stance::Dodge),
            Self::PartialDodge => Some(Stance::PartialDodge),
        }
    }
}

impl Tactic {
    fn order(self) -> Order {
        match self {
            Self::Offensive => Order::Offensive,
            Self::Defensive => Order::Defensive,
            Self::Charge => Order::Charge,
            Self::Tiring => Order::Tiring,
        }
    }
}
