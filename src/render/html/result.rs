//! What each result's page has besides its tables and sample battles.

use maud::Markup;

use super::chart;
use crate::render::text::ToText;
use crate::study::gauntlet::GauntletResult;
use crate::study::price::PricingResult;
use crate::study::{AcrossPolicies, Comparison, MatrixResult, Summary, SweepResult, TestResult, Tuning, WeightsResult};

/// A result that can have a page.
pub(crate) trait ToHtml: ToText {
    /// Whether the figures are estimates with intervals.
    fn has_intervals(&self) -> bool {
        true
    }

    /// A chart to come before the result's tables.
    fn chart(&self) -> Markup {
        Markup::default()
    }
}

impl ToHtml for Comparison {}
impl ToHtml for GauntletResult {}
impl ToHtml for MatrixResult {}
impl ToHtml for PricingResult {}
impl ToHtml for Summary {}
impl ToHtml for TestResult {}
impl ToHtml for Tuning {}
impl ToHtml for WeightsResult {}
impl<T: ToHtml> ToHtml for AcrossPolicies<T> {}

impl ToHtml for SweepResult {
    fn chart(&self) -> Markup {
        chart::curves(self)
    }
}
