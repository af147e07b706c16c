//! `hexfray odds`.

use clap::{Args, ValueEnum, value_parser};

use super::show;
use crate::battle::{BattleKey, Manner, Targets};
use crate::cli::options::{Format, ScenarioFile};
use crate::cli::{Failure, Status};
use crate::map::Coord;
use crate::render::text::trials::odds as text;
use crate::rules::{Cover, Energy, FacingArc, Manoeuvre, Order, Quarters, Situation, Stance, Tenths};
use crate::study::duel::Duel;
use crate::study::odds::{Party, Pose, read_place};

/// Give the exact odds of one attack, with its ledger, or of a whole duel
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  hexfray odds scenarios/ford.ron --attacker wolf --target guard --stance defend
  hexfray odds scenarios/ford.ron --attacker guard --target troll --situation higher-ground,flank
  hexfray odds scenarios/ford.ron --attacker 'wolf 1' --target captain --from 3,4
  hexfray odds scenarios/ford.ron --attacker captain --target troll --duel")]
pub(in crate::cli) struct Arguments {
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
    stance: Waiting,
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
    #[arg(long = "situation", value_name = "NAME", value_enum, value_delimiter = ',')]
    situations: Vec<Circumstance>,
    /// The points with which the target parries
    #[arg(long, value_name = "POINTS", value_parser = value_parser!(i32).range(1..=100))]
    parry: Option<i32>,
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
    #[arg(long, value_name = "COLUMN,ROW", value_parser = place)]
    from: Option<Coord>,
    /// Stand the target here on the scenario's map
    #[arg(long, value_name = "COLUMN,ROW", value_parser = place)]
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
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Waiting {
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

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Circumstance {
    HigherGround,
    PartialCover,
    HalfCover,
    FullCover,
    CloseQuarters,
    CrampedQuarters,
    TightQuarters,
    ConfinedQuarters,
    TargetSurprised,
    TargetStunned,
    TargetProne,
    TargetFlying,
    Prone,
    OffBalance,
    OffHand,
    PartialDodge,
    Engaged,
    Lobbed,
    Flank,
    Rear,
    TowardFlank,
    TowardRear,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let (scenario, attack) = (self.scenario.scenario()?, &self.attack);
        if self.duel {
            let duel = Duel::between(&scenario, [&self.attacker, &self.target])?;
            show(&duel, self.format, text::duel_text, text::duel_json, text::duel_csv)?;
            return Ok(Status::Done);
        }
        if (attack.aim.is_some() || attack.spread.is_some()) && !matches!(attack.action, Action::Attack) {
            return Err(Failure::Message("--aim and --spread go only with `--action attack`, the default".to_owned()));
        }
        let declare = |situation: &mut Situation| {
            attack.situations.iter().for_each(|circumstance| circumstance.declare(situation));
            situation.parry = attack.parry.filter(|_| !situation.ranged).map_or(situation.parry, Tenths::points);
        };
        let pose = Pose {
            attacker: Party { name: &self.attacker, place: attack.from, order: attack.tactic.map(Tactic::order) },
            target: Party { name: &self.target, place: attack.at, order: attack.target_tactic.map(Tactic::order) },
            key: BattleKey { seed: attack.seed, index: attack.battle },
            manner: if attack.spread.is_some() { Manner::Spread } else { attack.action.manner() },
            stance: attack.stance.stance(),
            distance: attack.distance,
            weapon: attack.weapon.as_deref(),
            mode: attack.mode.as_deref(),
            aim: attack.aim.as_deref(),
            spread: attack.spread.unwrap_or(1),
            moved: attack.moved.unwrap_or(0),
            energy: attack.energy.map(Energy),
            wear: attack.wear.unwrap_or_default(),
            declare: (!attack.situations.is_empty() || attack.parry.is_some()).then_some(&declare),
        };
        show(&pose.prospect(&scenario)?, self.format, text::text, text::json, text::csv)?;
        Ok(Status::Done)
    }
}

fn place(text: &str) -> Result<Coord, &'static str> {
    read_place(text).ok_or("write a column and a row, such as 3,4")
}

fn points(text: &str) -> Result<Tenths, &'static str> {
    let points = text.parse().ok().filter(|points| (0.0..=100.0).contains(points));
    points.map(|points: f64| Tenths((points * 10.0).round() as i32)).ok_or("give points from 0 to 100, such as 1.5")
}

impl Action {
    fn manner(self) -> Manner {
        match self {
            Self::Attack => Manner::Normal,
            Self::Strong => Manner::Strong,
            Self::Burst => Manner::Burst,
            Self::Bash => Manner::Bash,
            Self::Disarm => Manner::Manoeuvre(Manoeuvre::Disarm),
            Self::Break => Manner::Manoeuvre(Manoeuvre::Break),
            Self::Trip => Manner::Manoeuvre(Manoeuvre::Trip),
            Self::Grapple => Manner::Manoeuvre(Manoeuvre::Grapple),
            Self::Precise => Manner::Manoeuvre(Manoeuvre::Precise),
        }
    }
}

impl Waiting {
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

impl Circumstance {
    fn declare(self, situation: &mut Situation) {
        match self {
            Self::HigherGround => situation.higher_ground = true,
            Self::PartialCover => situation.cover = Some(Cover::Partial),
            Self::HalfCover => situation.cover = Some(Cover::Half),
            Self::FullCover => situation.cover = Some(Cover::Full),
            Self::CloseQuarters => situation.quarters = Some(Quarters::Close),
            Self::CrampedQuarters => situation.quarters = Some(Quarters::Cramped),
            Self::TightQuarters => situation.quarters = Some(Quarters::Tight),
            Self::ConfinedQuarters => situation.quarters = Some(Quarters::Confined),
            Self::TargetSurprised => situation.target.surprised = true,
            Self::TargetStunned => situation.target.stunned = true,
            Self::TargetProne => situation.target.prone = true,
            Self::TargetFlying => situation.target_flying = true,
            Self::Prone => situation.prone = true,
            Self::OffBalance => situation.off_balance = true,
            Self::OffHand => situation.off_hand = true,
            Self::PartialDodge => situation.partial_dodge = true,
            Self::Engaged => situation.engaged = true,
            Self::Lobbed => situation.lobbed = true,
            Self::Flank => situation.striking = FacingArc::Flank,
            Self::Rear => situation.striking = FacingArc::Rear,
            Self::TowardFlank => situation.striking_toward = FacingArc::Flank,
            Self::TowardRear => situation.striking_toward = FacingArc::Rear,
        }
    }
}
