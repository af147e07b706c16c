//! Intervals and histograms.
