//! A study's errors in the program's words. The library names no flag, so advice about flags is given here.

use crate::study::Error;
use crate::{Fault, Faults};

pub(super) fn with_flags(error: Error) -> Faults {
    let fault = match &error {
        Error::TooFewPolicies => Fault::new("--policies needs two policies or more, such as Brute,Tactician")
            .hint("for one, use --set 'sides.*.policy=Brute'"),
        _ => return error.into(),
    };
    fault.into()
}
