//! The renderers of the results that are not wrapped in a [`Report`](crate::study::Report), under the same names.

use super::html::{Page, ToHtml};
use super::text::{Colour, ToText, csv_line};
use crate::study::bench::Timing;
use crate::study::duel::DuelOdds;
use crate::study::odds::AttackOdds;

macro_rules! renderers {
    ($($result:ty),+) => {$(
        impl ToHtml for $result {
            fn has_intervals(&self) -> bool {
                false
            }
        }

        impl $result {
            /// The text that the program prints to a file.
            pub fn to_text(&self) -> String {
                Colour::Plain.apply(self.text())
            }

            /// The text that the program prints to a terminal.
            pub fn to_coloured_text(&self) -> String {
                self.text()
            }

            /// The CSV that the program prints.
            pub fn to_csv(&self) -> String {
                self.sheet().iter().map(csv_line).collect()
            }

            /// The cells of [`Self::to_csv`], the headings first, with nothing quoted or escaped.
            pub fn to_rows(&self) -> Vec<Vec<String>> {
                self.sheet()
            }

            /// The result as one HTML page that needs no network.
            pub fn to_html(&self) -> String {
                Page::new(self).render()
            }
        }
    )+};
}

renderers!(AttackOdds, DuelOdds, Timing);
