//! A study's errors in the program's words. The library names no flag, so advice about flags is given here.

use crate::study::{Error, with_causes};
use crate::{Fault, Faults};

pub(super) fn with_flags(error: Error) -> Faults {
    let faults = error.faults();
    let hinted = |hint: &str| faults.all()[0].clone().hint(hint);
    let fault = match &error {
        Error::OutOfReach { .. } => hinted("give a smaller --distance, or the attacker more reach or `sight`"),
        Error::DistanceOnMap => Fault::new("--distance is for two species on open ground")
            .hint("move units on the map with --from and --at"),
        Error::NotOnMap(_) => hinted("stand it somewhere with --from or --at"),
        Error::SituationOfBlast => hinted("leave out --situation, --parry, --moved and --energy"),
        Error::DuelNotExact(_) => {
            hinted("estimate it with `hexfray sim` or `hexfray matrix`, or take that out with --set")
        }
        Error::NoPriceSignal => {
            hinted("fight more with -n, and see with `hexfray sim` that the drafted units decide the battles")
        }
        Error::TooFewPolicies => Fault::new("--policies needs two policies or more, such as Brute,Tactician")
            .hint("for one, use --set 'sides.*.policy=Brute'"),
        Error::VariedTwice(_) => hinted("list all its values in one --vary"),
        Error::TargetNotARate => hinted("for 60%, write --target 0.6"),
        Error::TargetNeeded => hinted("add one, such as --target 8"),
        Error::NoNumberAt(path) => hinted(&format!("say which number to start from: --set {path}=NUMBER")),
        Error::BaselineTooLong(paths) => Fault::new(format!("--baseline has more values than {}", paths.join(" and ")))
            .hint("name a row, such as --baseline sword, or a row and a column, such as --baseline sword,mail"),
        Error::SideWithoutAxes => {
            Fault::new("--side needs --vary, since species are judged by their own win rates").hint("leave it out")
        }
        Error::PrecisionTooWide(_) => hinted("--precision 0.01 is one percentage point"),
        Error::SwapDoesNotFit(causes) => {
            return with_causes(Fault::new("--swap needs each side to fit in the next side's places"), causes);
        }
        Error::NotAShard(_) => hinted("a shard is what `sim --shard I/N` or `sweep --shard I/N` prints; one to a file"),
        Error::ForeignShard { .. } => hinted("every shard must come from the same command, apart from --shard"),
        Error::Input(_) | Error::Cancelled | Error::Executor(_) | Error::OtherVersion(_) => return faults,
    };
    fault.into()
}
