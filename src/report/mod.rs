//! The results of studies as HTML.
