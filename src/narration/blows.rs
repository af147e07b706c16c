//! Attacks as text: their rolls, results and modifiers.

use super::{StyledLine, TextStyle, counted, styled};
use crate::battle::Struck;
use crate::rules::{AttackLedger, Check, Harm, Injury, Ledger, OpposedCheck, Roll};

/// Such as "7+6=13 (needs 9)".
pub(super) fn rolled(check: Check) -> String {
    let roll = check.roll;
    let natural = if roll.is_lowest() || roll.is_highest() { "natural " } else { "" };
    format!("{natural}{}+{}={} (needs {})", roll.0, roll.1, roll.total(), check.needed)
}

/// Such as "7+6=13 (lead +2) against 4+5=9".
pub(super) fn contested(check: OpposedCheck) -> String {
    let dice = |roll: Roll| format!("{}+{}={}", roll.0, roll.1, roll.total());
    let lead = if check.lead == 0 { String::new() } else { format!(" (lead {:+})", check.lead) };
    format!("{}{lead} against {}", dice(check.roll), dice(check.against))
}

fn named_lines(ledger: &Ledger) -> Vec<String> {
    ledger.lines().iter().map(|line| format!("{line} {:+}", line.tenths)).collect()
}

/// The named lines of an opposed check.
pub(crate) fn opposed_line(ledger: &Ledger) -> Option<StyledLine> {
    let lines = named_lines(ledger);
    (!lines.is_empty())
        .then(|| TextStyle::Faint.on(format!("opposed check, lead {:+}: {}", ledger.net(), lines.join(", "))))
}

pub(crate) fn harm_name(harm: Harm) -> String {
    match harm {
        Harm::Wound(category) => format!("{category} wound"),
        Harm::Points(points) => counted(points, "point"),
        Harm::Fatal => "a fatal blow".to_owned(),
    }
}

/// One blow, from its first roll to what it cost its target.
pub(super) fn blow(struck: &Struck, ledger: &AttackLedger) -> StyledLine {
    let blow = struck.blow;
    let mut parts: Vec<StyledLine> = Vec::new();
    parts.extend(blow.surprised.then(|| "by surprise".into()));
    match blow.attack {
        None if !blow.hit => return "goes wide".into(),
        None => {}
        Some(check) => {
            let verdict = match blow.attack_steps {
                _ if blow.fumbled() => "misses, off balance",
                _ if !blow.hit => "misses",
                0 => "hits",
                1 => "hits well",
                _ => "hits superbly",
            };
            parts.push(format!("{} {verdict}", rolled(check)).into());
        }
    }
    parts.extend(blow.damage.map(|check| format!("damage {}", rolled(check)).into()));
    let rolls = StyledLine::join(parts, ", ");
    match result(struck, ledger) {
        Some(result) if rolls.width() == 0 => result,
        Some(result) => styled![rolls, ": ", result],
        None => rolls,
    }
}

/// The damage of a blow, in words. None for a miss, and for a hit that has no damage roll.
fn result(&Struck { blow, injury }: &Struck, ledger: &AttackLedger) -> Option<StyledLine> {
    let taken = |loss: Harm| match (blow.harm, loss) {
        (Some(Harm::Wound(dealt)), Harm::Wound(marked)) if dealt != marked => {
            TextStyle::Harm.on(format!("{dealt} wound, marked as {marked}"))
        }
        (Some(Harm::Fatal), _) => TextStyle::Harm.on(harm_name(Harm::Fatal)),
        _ => TextStyle::Harm.on(harm_name(loss)),
    };
    Some(match (injury, blow.harm) {
        (Some(Injury::Real(loss)), _) => taken(loss),
        (Some(Injury::Virtual(loss)), _) => styled![taken(loss), " (virtual)"],
        (Some(Injury::Cancelled), _) => TextStyle::Boon.on("a hero point cancels it"),
        (None, Some(harm)) if blow.blocked => format!("the shield takes {}", harm_name(harm)).into(),
        (None, Some(harm)) => format!("its gear takes {}", harm_name(harm)).into(),
        (None, None) if blow.blocked => "the shield takes it".into(),
        (None, None) => match blow.damage {
            Some(check) if ledger.armour_steps > 0 && !check.roll.is_lowest() => "armour stops it".into(),
            None if blow.attack.is_some() => return None,
            _ => "no harm".into(),
        },
    })
}

/// The named lines of both rolls, and the categories that need no roll.
pub(crate) fn ledger_lines(ledger: &AttackLedger) -> Vec<StyledLine> {
    let roll = |name: &str, ledger: &Ledger| {
        let lines = named_lines(ledger);
        let needs = crate::rules::Tenths(ledger.net().0.saturating_neg());
        (!lines.is_empty()).then(|| format!("{name} roll needs {needs}: {}", lines.join(", ")))
    };
    let steps = [
        ("distance and part", i16::from(ledger.steps)),
        ("armour", -i16::from(ledger.armour_steps)),
        ("burst", ledger.burst.into()),
    ];
    let steps: Vec<_> = steps.iter().filter(|(_, by)| *by != 0).map(|(why, by)| format!("{why} {by:+}")).collect();
    let steps = (!steps.is_empty()).then(|| format!("category: {}", steps.join(", ")));
    let lines = [roll("attack", &ledger.attack), roll("damage", &ledger.damage), steps];
    lines.into_iter().flatten().map(|line| TextStyle::Faint.on(line)).collect()
}
