//! The results of studies as text.
