//! A study's errors in the program's words. The library names no flag, so advice about flags is given here.

use crate::study::Error;
use crate::{Fault, Faults};

pub(super) fn with_flags(error: Error) -> Faults {
    let same_message = || Fault::new(error.faults().all().first().map_or("", Fault::message));
    let fault = match &error {
        Error::OutOfReach { .. } => {
            same_message().hint("give a smaller --distance, or the attacker more reach or `sight`")
        }
        Error::DistanceOnMap => Fault::new("--distance is for two species on open ground")
            .hint("move units on the map with --from and --at"),
        Error::NotOnMap(_) => same_message().hint("stand it somewhere with --from or --at"),
        Error::SituationOfBlast => same_message().hint("leave out --situation, --parry, --moved and --energy"),
        Error::DuelNotExact(_) => {
            same_message().hint("estimate it with `hexfray sim` or `hexfray matrix`, or take that out with --set")
        }
        Error::NoPriceSignal => same_message()
            .hint("fight more with -n, and see with `hexfray sim` that the drafted units decide the battles"),
        Error::TooFewPolicies => Fault::new("--policies needs two policies or more, such as Brute,Tactician")
            .hint("for one, use --set 'sides.*.policy=Brute'"),
        _ => return error.into(),
    };
    fault.into()
}
