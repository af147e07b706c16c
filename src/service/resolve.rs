//! A request in the rules' own terms: the ledger and the strike that a battle would have.

use serde::Serialize;
use serde_json::json;

use super::Refusal;
use super::extras::Extras;
use super::request::{self, Amount, AttackMode, AttackRequest, AttackType, Dodge, Position, Shield, Toward};
use crate::rules::{
    Armour, AttackLedger, Category, Cover, FacingArc, Fighter, Label, Ledger, ModifierSink, On, Percent, Quarters,
    Reason, RollTotals, Ruleset, Situation, Skills, Stance, StatusKinds, Strike, Talents, Tenths, Weapon,
};

#[derive(Clone, Debug)]
pub(super) struct ResolvedRequest {
    pub strike: Strike,
    pub critical_bonus: i32,
    pub calculated: Calculated,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Calculated {
    bo_modifiers: Vec<Modifier>,
    total_bo: Tenths,
    damage_modifiers: Vec<Modifier>,
    total_damage: Tenths,
    /// The skills and features that the rules do not have.
    ignored: Vec<String>,
    /// How each ambiguity in the request was settled.
    notes: Vec<&'static str>,
}

#[derive(Clone, Debug, Serialize)]
struct Modifier {
    name: String,
    value: Tenths,
}

#[cfg(feature = "serve")]
impl Calculated {
    /// The length of each name that is listed.
    pub(super) fn name_lengths(&self) -> impl Iterator<Item = usize> {
        let lines = self.bo_modifiers.iter().chain(&self.damage_modifiers).map(|line| &line.name);
        lines.chain(&self.ignored).map(String::len)
    }
}

impl ResolvedRequest {
    pub(super) fn of(request: &AttackRequest, rules: &Ruleset) -> Result<Self, Refusal> {
        let (modifiers, target) = (&request.modifiers, &request.target);
        let (figures, declared, called) = (&modifiers.roll_modifiers, &modifiers.situations, &modifiers.called_shot);
        let extras = Extras::read(&modifiers.skills, &modifiers.features)?;
        let situation = situation(request, extras.talents, rules);
        let plain = Weapon::plain(request.weapon.damage.unwrap_or(Category::Medium), rules);
        let weapon = Weapon { points: request.weapon.points.map_or(plain.points, |points| points.0 as u32), ..plain };

        let mut lines = AttackLedger::default();
        let [offence, defence] =
            if situation.ranged { [Reason::Aim, Reason::Evasion] } else { [Reason::Attack, Reason::Defence] };
        // What the dice must reach against a `bd` of 0. A reply leaves it out.
        let base = if situation.ranged { rules.evasion_base } else { rules.defence_base };
        let bd = if declared.disabled_db { Tenths::ZERO } else { figures.bd.tenths() };
        lines.enter(On::Attack, offence, figures.bo.tenths());
        lines.enter(On::Attack, defence, -(base + bd));
        lines.enter(On::Damage, Reason::Might, request.weapon.might.tenths());
        lines.enter(On::Damage, Reason::Resistance, -target.resistance.map_or(rules.resistance_base, |to| to.tenths()));
        lines.enter(On::Attack, Reason::Dodging, -dodge_bonus(request, situation.ranged, rules));
        let has_shield = target.shield != Shield::None && declared.can_use_shield != Some(false);
        let shield = (has_shield && situation.meets_shield()).then(|| target.shield as usize - 1);
        lines.enter(On::Attack, Reason::Shield, -shield.map_or(Tenths::ZERO, |size| rules.shield_bonus[size]));
        situation.enter(&rules.lines, &mut lines);
        extras.enter_skills(&mut lines);
        let range_penalty = Label { text: "range_penalty".to_owned(), index: 0 };
        lines.write(On::Attack, Reason::Range, Some(&range_penalty), figures.range_penalty.tenths());
        lines.enter(On::Attack, Reason::Custom, figures.custom.tenths());

        let hardness = called.hardness.filter(|_| situation.called_shot).unwrap_or(target.armour);
        let armour = Armour { hardness: hardness.0 as u8, steps: rules.armour_steps };
        let totals = RollTotals { attack: lines.attack.net(), damage: lines.damage.net() };
        let strike = Strike {
            steps: i8::from(situation.called_shot && called.vital),
            armour_steps: if armour.stops(request.weapon.penetration.0 as u8) { armour.steps } else { 0 },
            block: shield.filter(|_| declared.shield_block).map_or(Percent(0), |size| rules.shield_block[size]),
            ..Strike::new(totals, &weapon, true, rules)
        };
        let calculated = Calculated {
            bo_modifiers: listed(&lines.attack, base),
            total_bo: totals.attack + base,
            damage_modifiers: listed(&lines.damage, Tenths::ZERO),
            total_damage: totals.damage,
            ignored: extras.ignored,
            notes: Vec::from_iter(
                (modifiers.attack_type == AttackType::Either).then_some("attackType names both kinds; taken as melee"),
            ),
        };
        Ok(Self { strike, critical_bonus: situation.heft() + extras.slaying, calculated })
    }
}

fn situation(request: &AttackRequest, talents: Talents, rules: &Ruleset) -> Situation {
    let modifiers = &request.modifiers;
    let (figures, declared) = (&modifiers.roll_modifiers, &modifiers.situations);
    let part = modifiers.called_shot.part.as_deref().map(str::trim);
    let ranged = modifiers.attack_type == AttackType::Ranged;
    Situation {
        ranged,
        higher_ground: declared.higher_ground,
        cover: match declared.cover {
            request::Cover::None => None,
            request::Cover::Partial => Some(Cover::Partial),
            request::Cover::Half => Some(Cover::Half),
            request::Cover::Full => Some(Cover::Full),
        },
        quarters: match declared.restricted_quarters {
            request::Quarters::None => None,
            request::Quarters::Close => Some(Quarters::Close),
            request::Quarters::Cramped => Some(Quarters::Cramped),
            request::Quarters::Tight => Some(Quarters::Tight),
            request::Quarters::Confined => Some(Quarters::Confined),
        },
        prone: declared.prone_attacker,
        target: StatusKinds {
            prone: declared.prone_defender,
            stunned: declared.stunned,
            surprised: declared.surprised,
        },
        target_flying: declared.flying_defense_bonus,
        engaged: declared.ranged_attack_in_melee,
        off_hand: declared.off_hand || request.attack_mode == AttackMode::Off,
        two_handed: declared.two_handed,
        partial_dodge: declared.dodging_attacker,
        striking: match declared.positional_defender {
            Position::None => FacingArc::Front,
            Position::Flank => FacingArc::Flank,
            Position::Rear => FacingArc::Rear,
        },
        striking_toward: match declared.positional_attacker {
            Toward::None => FacingArc::Front,
            Toward::Flank => FacingArc::Flank,
            Toward::Rear => FacingArc::Rear,
        },
        sniper: declared.range.0 as u32 > rules.bands.shooting,
        spread: declared.targets.0 as u8,
        called_shot: part.is_some_and(|part| !part.is_empty() && !part.eq_ignore_ascii_case("none")),
        size_lead: declared.size_difference.0 as i8,
        haste: figures.bo_action_points_penalty.tenths(),
        pace: figures.bo_pace_penalty.tenths(),
        injury: figures.bo_injury_penalty.tenths(),
        fatigue: figures.bo_fatigue_penalty.tenths(),
        parrying: figures.parrying.tenths(),
        parry: figures.parry.tenths(),
        talents: Talents { footwork: if ranged { Tenths::ZERO } else { talents.footwork }, ..talents },
        ..Situation::default()
    }
}

fn dodge_bonus(request: &AttackRequest, ranged: bool, rules: &Ruleset) -> Tenths {
    let stance = match request.modifiers.situations.dodge {
        Dodge::None | Dodge::Passive => return Tenths::ZERO,
        Dodge::Partial => Stance::PartialDodge,
        Dodge::Full => Stance::Dodge,
    };
    let untrained = Fighter::new(&Skills::default(), rules);
    let evasion = request.target.evasion.map_or(untrained.evasion, Amount::tenths);
    Fighter { evasion, ..untrained }.stance_bonus(stance, ranged, rules)
}

/// The lines that are not 0, once `base` is taken out of the target's own.
fn listed(ledger: &Ledger, base: Tenths) -> Vec<Modifier> {
    let modifiers = ledger.lines().iter().map(|line| Modifier {
        name: line.name.clone().unwrap_or_else(|| name_of(line.reason)),
        value: if matches!(line.reason, Reason::Defence | Reason::Evasion) { line.tenths + base } else { line.tenths },
    });
    modifiers.filter(|modifier| modifier.value != Tenths::ZERO).collect()
}

/// A modifier's name in a reply, which is that of the request's field that gave it.
fn name_of(reason: Reason) -> String {
    let name = match reason {
        Reason::Attack | Reason::Aim => "bo",
        Reason::Defence | Reason::Evasion => "bd",
        Reason::Injury => "bo_injury_penalty",
        Reason::Haste => "bo_action_points_penalty",
        Reason::Pace => "bo_pace_penalty",
        Reason::Fatigue => "bo_fatigue_penalty",
        Reason::TargetSurprised => "surprised",
        Reason::TargetStunned => "stunned",
        Reason::Prone => "prone_attacker",
        Reason::TargetProne => "prone_defender",
        Reason::Quarters => "restricted_quarters",
        Reason::TowardFlank | Reason::TowardRear => "positional_attacker",
        Reason::Flank | Reason::Rear => "positional_defender",
        Reason::Engaged => "ranged_attack_in_melee",
        Reason::TargetFlying => "flying_defense_bonus",
        Reason::Dodging => "dodge",
        Reason::PartialDodge => "dodging_attacker",
        Reason::Shield => "shield_db_bonus",
        Reason::Size => "size_difference",
        Reason::Spread => "targets",
        other => return json!(other).as_str().unwrap_or_default().to_owned(),
    };
    name.to_owned()
}
