//! Dice that fall as a test says, and fail the test if it says too much or too little.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::{Dice, Percent, Purpose, Roll};

/// A script is words: a natural total such as `14`, both dice such as `3+9`, or `yes:30` and `no:30` for a 30% chance.
#[derive(Debug)]
pub(crate) struct Scripted(VecDeque<String>);

impl Scripted {
    pub(crate) fn new(script: &str) -> Self {
        Self(script.split_whitespace().map(str::to_owned).collect())
    }
}

impl Dice for Scripted {
    fn roll(&mut self, purpose: Purpose) -> Roll {
        let word = self.0.pop_front();
        if let Some((first, second)) = word.as_ref().and_then(|word| word.split_once('+')) {
            return Roll(first.parse().unwrap(), second.parse().unwrap());
        }
        let total: u8 = word
            .as_ref()
            .and_then(|word| word.parse().ok())
            .unwrap_or_else(|| panic!("the rules asked for a roll ({purpose:?}), and the script has {word:?}"));
        Roll(total / 2, total - total / 2)
    }

    fn chance(&mut self, chance: Percent) -> bool {
        match self.0.pop_front() {
            Some(word) if word == format!("yes:{}", chance.0) => true,
            Some(word) if word == format!("no:{}", chance.0) => false,
            word => panic!("the rules asked for a {chance} chance, and the script has {word:?}"),
        }
    }
}

impl Drop for Scripted {
    fn drop(&mut self) {
        assert!(self.0.is_empty() || std::thread::panicking(), "dice left over: {:?}", self.0);
    }
}

/// One script for all the units of a battle, or none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shared(Option<Arc<Mutex<Scripted>>>);

impl Shared {
    pub(crate) fn new(script: &str) -> Self {
        Self(Some(Arc::new(Mutex::new(Scripted::new(script)))))
    }

    pub(crate) fn with<T>(&self, roll: impl FnOnce(&mut Scripted) -> T) -> Option<T> {
        self.0.as_ref().map(|script| roll(&mut script.lock().unwrap()))
    }
}

/// A script is no part of a battle's state.
impl PartialEq for Shared {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Shared {}
